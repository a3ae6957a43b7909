import './shell.css';
import { useIsFetching } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { type ComponentType, type ReactNode, type Ref, useRef } from 'react';
import { I18nProvider } from 'react-aria-components';
import { ActivityScreen } from '../activity/screen.tsx';
import { ConnectScreen } from '../connect/screen.tsx';
import { AddFact } from '../facts/add-fact.tsx';
import { FactsScreen } from '../facts/screen.tsx';
import { t } from '../language/translate.ts';
import { OverviewScreen } from '../overview/screen.tsx';
import { ReviewScreen } from '../review/screen.tsx';
import { useLink } from '../service/live.ts';
import { SessionsScreen } from '../sessions/screen.tsx';
import { SettingsScreen } from '../settings/screen.tsx';
import { TransferScreen } from '../transfer/screen.tsx';
import { Copyable } from '../ui/copy.tsx';
import { Empty } from '../ui/states.tsx';
import { Toaster } from '../ui/toaster.tsx';
import { CleanupScreen } from '../upkeep/cleanup.tsx';
import { UpkeepScreen } from '../upkeep/screen.tsx';
import { useAppearance } from './appearance.ts';
import { Banner } from './banner.tsx';
import { useShortcuts } from './commands.ts';
import { CrashGuard } from './crash-guard.tsx';
import { Palette } from './palette.tsx';
import { useRoute } from './route.ts';
import { type ScreenName, screenNamed } from './screens.ts';
import { shellCommands } from './shell-commands.ts';
import { Shortcuts } from './shortcuts.tsx';
import { Sidebar } from './sidebar.tsx';
import { useView } from './view.ts';

const COMPONENTS: Record<ScreenName, ComponentType> = {
  overview: OverviewScreen,
  facts: FactsScreen,
  review: ReviewScreen,
  activity: ActivityScreen,
  sessions: SessionsScreen,
  connect: ConnectScreen,
  cleanup: CleanupScreen,
  upkeep: UpkeepScreen,
  transfer: TransferScreen,
  settings: SettingsScreen,
};

const DIALOGS = { palette: <Palette />, shortcuts: <Shortcuts />, addFact: <AddFact /> };

function OpenDialog(): ReactNode {
  const dialog = useView((view) => view.dialog);
  return dialog && DIALOGS[dialog];
}

/** Tells assistive technology that the screen's first reads are still under way. */
function Main({ children, ref }: { children: ReactNode; ref: Ref<HTMLElement> }): ReactNode {
  const firstReads = useIsFetching({ predicate: ({ state }) => state.data === undefined });
  return (
    <main ref={ref} tabIndex={-1} aria-busy={firstReads > 0}>
      {children}
    </main>
  );
}

function Workspace(): ReactNode {
  const screen = screenNamed(useRoute().screen);
  const Screen = COMPONENTS[screen];
  const main = useRef<HTMLElement>(null);
  useShortcuts(shellCommands);
  return (
    <div className="app">
      <button type="button" className="button primary skip" onClick={() => main.current?.focus()}>
        {t('shell.skip')}
      </button>
      <Sidebar current={screen} />
      <Main ref={main}>
        <Banner />
        <CrashGuard key={screen}>
          <Screen />
        </CrashGuard>
      </Main>
      <OpenDialog />
      <Toaster />
    </div>
  );
}

function Refused(): ReactNode {
  return (
    <main className="app">
      <Empty icon={KeyRound} title={t('shell.refusedTitle')} hint={t('shell.refusedHint')}>
        <Copyable text="carryover" label={t('shell.copyCommand')} />
      </Empty>
    </main>
  );
}

/** A change of language draws everything anew, so that `t` can be a plain function. */
export function App(): ReactNode {
  const language = useAppearance((appearance) => appearance.language);
  const link = useLink();
  // A read made before the event stream is open could miss a change, and never hear of it.
  if (link === 'connecting') return null;
  return (
    <I18nProvider key={language} locale={language}>
      {link === 'refused' ? <Refused /> : <Workspace />}
    </I18nProvider>
  );
}
