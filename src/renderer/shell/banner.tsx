import { CirclePause, Play, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../language/translate.ts';
import { desktop } from '../service/api.ts';
import { useLink } from '../service/live.ts';
import { useRead } from '../service/read.ts';
import { attempt } from '../service/write.ts';
import { Button, CommandButton } from '../ui/button.tsx';
import { pauseCommand } from './shell-commands.ts';

/** Says, on every screen, when memory is not at work. */
export function Banner(): ReactNode {
  const isDown = useLink() === 'down';
  const isPaused = useRead('status', {}).data?.paused;
  if (isDown) {
    return (
      <div className="banner fault" role="alert">
        <Unplug />
        <span className="grow">{t(desktop ? 'shell.downNote' : 'shell.downInBrowser')}</span>
        {desktop && (
          <Button look="quiet" icon={Play} onPress={() => desktop && attempt(desktop.startService())}>
            {t('shell.start')}
          </Button>
        )}
      </div>
    );
  }
  if (!isPaused) return null;
  return (
    <div className="banner notice">
      <CirclePause />
      <span className="grow">{t('shell.pausedNote')}</span>
      <CommandButton command={pauseCommand(true)} look="quiet" />
    </div>
  );
}
