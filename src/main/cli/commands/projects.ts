import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Alias, Project } from '../../../shared/api/projects.ts';
import type { Client } from '../../../shared/client.ts';
import { confirm, confirmErasure } from '../input/ask.ts';
import { count, table } from '../output/format.ts';
import { define, group, oneOf, yesOption } from '../input/options.ts';
import { pick } from '../input/pick.ts';
import { whileBusy } from '../output/progress.ts';
import { openApi } from '../service.ts';
import { type Printing, report } from '../output/terminal.ts';

const ALIAS_KINDS: Alias['kind'][] = ['name', 'folder', 'remote'];

async function findProject(api: Client, wanted: string): Promise<Project> {
  return pick((await api.listProjects()).projects, wanted, 'project');
}

function projectTable(projects: Project[]): string {
  return table(
    projects.map(({ name, facts, sessions, aliases }) => [
      name,
      count(facts, 'fact'),
      count(sessions, 'session'),
      aliases
        .filter(({ value }) => value !== name.toLowerCase())
        .map(({ value }) => value)
        .join(', '),
    ]),
  );
}

async function list(options: Printing): Promise<void> {
  const reply = await (await openApi()).listProjects();
  report(options, reply, projectTable(reply.projects));
}

async function rename(wanted: string, name: string, options: Printing): Promise<void> {
  const api = await openApi();
  const reply = await api.renameProject({ id: (await findProject(api, wanted)).id, name });
  report(options, reply, projectTable([reply.project]));
}

async function merge(wanted: string, into: string, options: Printing): Promise<void> {
  const api = await openApi();
  const [source, target] = [await findProject(api, wanted), await findProject(api, into)];
  await confirm(options, `Move all of "${source.name}" into "${target.name}"? They cannot be split again.`);
  const reply = await api.mergeProject({ id: source.id, into: target.id });
  report(options, reply, projectTable([reply.project]));
}

async function alias(
  wanted: string,
  kind: Alias['kind'],
  given: string,
  options: Printing & { remove?: boolean },
): Promise<void> {
  const api = await openApi();
  const input = {
    id: (await findProject(api, wanted)).id,
    kind,
    value: kind === 'folder' ? resolve(given) : given,
  };
  const reply = await (options.remove ? api.removeAlias(input) : api.addAlias(input));
  report(options, reply, projectTable([reply.project]));
}

async function erase(wanted: string, options: Printing): Promise<void> {
  const api = await openApi();
  const { id, name, facts, sessions } = await findProject(api, wanted);
  await confirmErasure(options, `"${name}", with ${count(facts, 'fact')} and ${count(sessions, 'session')},`);
  const reply = await whileBusy('Erasing', api.eraseProject({ id }));
  report(options, reply, `Erased ${count(reply.facts, 'fact')} and ${count(reply.sessions, 'session')}.`);
}

export function addProjectCommands(program: Command): void {
  const projects = group(program, 'projects', 'List, rename, merge and erase projects.', 'projects');
  define(projects, 'list', 'List projects with their folders and remotes.', 'projects list').action(list);
  define(
    projects,
    'rename <project> <name>',
    'Rename a project. Its old name still finds it.',
    'projects rename app shop',
  ).action(rename);
  define(
    projects,
    'merge <project> <into>',
    'Move all of a project into another.',
    'projects merge shop-old shop',
  )
    .addOption(yesOption())
    .action(merge);
  define(
    projects,
    'alias',
    'Make another name, folder or git remote lead to a project.',
    'projects alias shop folder ../shop-docs',
  )
    .argument('<project>')
    .argument('<kind>', ALIAS_KINDS.join(', '), oneOf(ALIAS_KINDS))
    .argument('<value>')
    .option('--remove', 'take the alias away')
    .action(alias);
  define(
    projects,
    'erase <project>',
    'Remove every trace of a project, from backups too.',
    'projects erase shop-old',
  )
    .addOption(yesOption())
    .action(erase);
}
