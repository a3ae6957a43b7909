import { Folder, Search } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import icon from '../../../resources/icon.svg';
import type { ServiceStatus } from '../../shared/api/service.ts';
import { formatCompact } from '../language/format.ts';
import { t, type TextKey } from '../language/translate.ts';
import { useLink } from '../service/live.ts';
import { useRead } from '../service/read.ts';
import { Dot, type Tone } from '../ui/badge.tsx';
import { CommandIcon } from '../ui/button.tsx';
import { Filter } from '../ui/choice.tsx';
import { Keys } from '../ui/keys.tsx';
import { href } from './route.ts';
import { SCREEN_NAMES, type ScreenName, SCREENS } from './screens.ts';
import { pauseCommand } from './shell-commands.ts';
import { chooseProject, openDialog, useProject } from './view.ts';

function ProjectSwitcher(): ReactNode {
  const project = useProject();
  const projects = useRead('listProjects', {}).data?.projects;
  const isGone = projects !== undefined && !projects.some(({ id }) => id === project);
  useEffect(() => {
    if (isGone && project) chooseProject(undefined);
  }, [isGone, project]);
  return (
    <Filter
      className={project ? 'plain switcher on' : 'plain switcher'}
      icon={Folder}
      label={t('shell.switcher')}
      anyLabel={t('shell.allProjects')}
      shown={undefined}
      value={project}
      options={(projects ?? []).map(({ id, name }) => ({ value: id, label: name }))}
      onChange={chooseProject}
    />
  );
}

function healthOf(isDown: boolean, status?: ServiceStatus): [Tone, TextKey] {
  if (isDown) return ['danger', 'shell.offline'];
  if (status?.paused) return ['warning', 'shell.paused'];
  if (status?.problems.length) return ['warning', 'shell.problems'];
  return ['good', 'shell.running'];
}

export function Sidebar({ current }: { current: ScreenName }): ReactNode {
  const status = useRead('status', {}).data;
  const waiting = useRead('review', { project: useProject(), limit: 1 }, { keep: true }).data?.total;
  const toReview = waiting ? waiting.pending + waiting.conflicts : 0;
  const [tone, health] = healthOf(useLink() === 'down', status);

  const link = (name: ScreenName): ReactNode => {
    const Icon = SCREENS[name].icon;
    return (
      <a
        key={name}
        className="nav-link"
        href={href(name)}
        title={t(`shell.${name}`)}
        aria-current={name === current ? 'page' : undefined}
      >
        <Icon />
        <span className="clip grow">{t(`shell.${name}`)}</span>
        {name === 'review' && toReview > 0 && <span className="count">{formatCompact(toReview)}</span>}
      </a>
    );
  };
  const firstManaged = SCREEN_NAMES.indexOf('connect');

  return (
    <aside className="sidebar">
      <div className="brand">
        <img src={icon} alt="" />
        <span className="clip">Carryover</span>
      </div>
      <ProjectSwitcher />
      <button type="button" className="nav-link muted" onClick={() => openDialog('palette')}>
        <Search />
        <span className="clip grow">{t('shell.palette')}</span>
        <Keys keys="mod+k" />
      </button>
      <nav aria-label={t('shell.screens')}>
        {SCREEN_NAMES.slice(0, firstManaged).map(link)}
        <p className="nav-heading">{t('shell.manage')}</p>
        {SCREEN_NAMES.slice(firstManaged).map(link)}
      </nav>
      <footer className="row">
        <a className="nav-link grow muted" href={href('overview')}>
          <Dot tone={tone} />
          <span className="clip">{t(health)}</span>
        </a>
        {status && <CommandIcon command={pauseCommand(status.paused)} />}
      </footer>
    </aside>
  );
}
