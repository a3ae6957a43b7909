import { AtSign, Eraser, Folder, GitBranch, Merge as MergeIcon, Pencil, Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Alias, Project } from '../../shared/api/projects.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { attempt } from '../service/write.ts';
import { GENERAL } from '../shell/projects.ts';
import { href } from '../shell/route.ts';
import { chooseProject } from '../shell/view.ts';
import { Button } from '../ui/button.tsx';
import { EraseSheet } from '../ui/dialog.tsx';
import { MoreMenu } from '../ui/menu.tsx';
import { Card } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { notify } from '../ui/toasts.ts';
import { AddAlias, Merge, NewProject, type ProjectSheetProps, Rename } from './project-sheets.tsx';

export function describeProject({ facts, sessions }: Project): string {
  return `${t('term.facts', { count: facts })} · ${t('term.sessions', { count: sessions })}`;
}

function Erase({ project, onClose }: ProjectSheetProps): ReactNode {
  const erase = (): Promise<void> =>
    api.eraseProject({ id: project.id }).then(() => notify({ message: t('common.erased') }));
  return (
    <EraseSheet
      title={t('settings.eraseTitle')}
      subject={`${project.name} · ${describeProject(project)}`}
      onSubmit={erase}
      onClose={onClose}
    />
  );
}

const ACTIONS = {
  rename: { icon: Pencil, Sheet: Rename },
  addAlias: { icon: Plus, Sheet: AddAlias },
  merge: { icon: MergeIcon, Sheet: Merge },
  erase: { icon: Eraser, Sheet: Erase },
};
type Action = keyof typeof ACTIONS;

const ALIAS_ICONS = { name: <AtSign />, folder: <Folder />, remote: <GitBranch /> };

function ProjectLine({ project }: { project: Project }): ReactNode {
  const { id, name } = project;
  const [action, setAction] = useState<Action>();
  const Sheet = action && ACTIONS[action].Sheet;
  const aliases = project.aliases.filter(
    ({ kind, value }) => kind !== 'name' || value !== name.toLowerCase(),
  );
  const actions = (Object.keys(ACTIONS) as Action[]).filter(
    (one) => id !== GENERAL || (one !== 'rename' && one !== 'merge'),
  );
  const remove = async (alias: Alias): Promise<void> => {
    if (await attempt(api.removeAlias({ id, ...alias })))
      notify({ message: t('settings.aliasRemoved'), undo: () => attempt(api.addAlias({ id, ...alias })) });
  };
  return (
    <li className="setting">
      <div className="grow">
        <strong className="prose">{name}</strong>
        {id === GENERAL && <small>{t('facts.generalHint')}</small>}
      </div>
      <a className="muted" href={href('facts')} onClick={() => chooseProject(id)}>
        {describeProject(project)}
      </a>
      <MoreMenu
        commands={actions.map((one) => ({
          label: t(`settings.${one}`),
          icon: ACTIONS[one].icon,
          run: () => setAction(one),
        }))}
      />
      {aliases.length > 0 && (
        <div className="row wrap below">
          {aliases.map((alias) => (
            <button
              key={alias.kind + alias.value}
              type="button"
              className="tag"
              aria-label={t('settings.removeItem', { item: alias.value })}
              onClick={() => remove(alias)}
            >
              {ALIAS_ICONS[alias.kind]}
              <span className="clip">{alias.value}</span>
              <X />
            </button>
          ))}
        </div>
      )}
      {Sheet && <Sheet project={project} onClose={() => setAction(undefined)} />}
    </li>
  );
}

export function Projects(): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const add = (
    <Button icon={Plus} onPress={() => setAdding(true)}>
      {t('settings.newProject')}
    </Button>
  );
  return (
    <Card title={t('settings.projects')} hint={t('settings.projectsHint')} actions={add}>
      <Loaded query={useRead('listProjects', {})}>
        {({ projects }) => (
          <ul className="lines roomy">
            {projects.map((project) => (
              <ProjectLine key={project.id} project={project} />
            ))}
          </ul>
        )}
      </Loaded>
      {isAdding && <NewProject onClose={() => setAdding(false)} />}
    </Card>
  );
}
