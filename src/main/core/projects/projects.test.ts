import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { openTestCore } from '../../../../e2e/support/core.ts';
import { normaliseRemote } from './repository.ts';
import { openProject } from './resolve.ts';

afterEach(() => vi.unstubAllEnvs());

function workspace() {
  const opened = openTestCore();
  const git = (cwd, ...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd,
      stdio: 'ignore',
    });
  const folder = (name) => {
    mkdirSync(join(opened.home, name), { recursive: true });
    return join(opened.home, name);
  };
  const repository = (name, remote?) => {
    git(folder(name), 'init');
    if (remote) git(folder(name), 'remote', 'add', 'origin', remote);
    return folder(name);
  };
  return { ...opened, git, folder, repository, idOf: (path) => openProject(opened.core, { folder: path }) };
}

test.each([
  'git@Example.com:acme/shop.git',
  'https://kim:s3cret@example.com/acme/shop/',
  'ssh://git@example.com:2222/acme/shop.git',
])('%s has one spelling', (url) => {
  expect(normaliseRemote(url)).toBe('example.com/acme/shop');
});

test('subfolders, worktrees and local clones share a project; a namesake does not', () => {
  const { git, folder, repository, idOf, home } = workspace();
  const main = repository('work/api');
  git(main, 'commit', '--allow-empty', '-m', 'first');
  git(main, 'worktree', 'add', join(home, 'feature'));
  git(home, 'clone', main, 'copy');
  const id = idOf(main);
  expect([folder('work/api/src'), folder('feature'), folder('copy')].map(idOf)).toEqual([id, id, id]);
  expect(idOf(repository('play/api'))).not.toBe(id);
});

test('a repository that gains a remote joins its clone, and brings its facts', async () => {
  const { api, git, repository, idOf } = workspace();
  const first = repository('first');
  await api.addFact({ project: first, text: 'Prices are stored in cents' });
  const clone = repository('second', 'https://example.com/acme/shop');
  const id = idOf(clone);
  git(first, 'remote', 'add', 'origin', 'git@example.com:acme/shop.git');
  expect(idOf(first)).toBe(id);
  expect((await api.search({ project: clone, query: 'prices' })).results).toHaveLength(1);
});

test.each(['https://example.com/other/blog', undefined])(
  'a repository at the path of another, with the remote %s, is another project',
  (remote) => {
    const { repository, idOf } = workspace();
    const path = repository('scratch', 'https://example.com/acme/shop');
    const id = idOf(path);
    rmSync(path, { recursive: true });
    expect(idOf(repository('scratch', remote))).not.toBe(id);
  },
);

test.each(['folder', 'repository'])(
  'a %s keeps its project through a link and a move, and its successor gets none of it',
  (kind) => {
    const { idOf, git, home, [kind]: make } = workspace();
    const id = idOf(make('draft'));
    symlinkSync(join(home, 'draft'), join(home, 'link'), 'junction');
    expect(idOf(join(home, 'link'))).toBe(id);
    renameSync(join(home, 'draft'), join(home, 'shop'));
    expect(idOf(join(home, 'shop'))).toBe(id);
    expect(idOf(join(home, 'draft'))).toBe(id);
    expect(idOf(make('draft'))).not.toBe(id);
    git(join(home, 'shop'), 'init');
    expect(idOf(join(home, 'shop'))).toBe(id);
  },
);

test('clones of one template part when each gets a remote of its own', () => {
  const { git, repository, idOf } = workspace();
  const clone = (name) => repository(name, 'https://example.com/acme/template');
  const repoint = (path, name) => git(path, 'remote', 'set-url', 'origin', `https://example.com/me/${name}`);
  const [a, b] = [clone('a'), clone('b')];
  const id = idOf(a);
  expect(idOf(b)).toBe(id);
  repoint(a, 'a');
  expect(idOf(a)).not.toBe(id);
  repoint(b, 'b');
  expect(idOf(b)).toBe(id);
  expect([idOf(a), id]).not.toContain(idOf(clone('c')));
});

test('memory follows a fork at once, and a renamed repository once its last clone has followed', async () => {
  const { api, git, repository, idOf } = workspace();
  const [a, b] = ['a', 'b'].map((name) => repository(name, 'https://example.com/acme/shop'));
  const { fact } = await api.addFact({ project: a, text: 'Prices are stored in cents' });
  idOf(b);
  git(a, 'remote', 'set-url', 'origin', 'https://example.com/me/shop');
  expect(idOf(a)).toBe(fact.projectId);
  for (const path of [a, b]) {
    git(path, 'remote', 'set-url', 'origin', 'https://example.com/acme/store');
    idOf(path);
  }
  for (const project of [a, b]) expect((await api.listFacts({ project })).total).toBe(1);
});

test('a repository at the home folder does not claim its subfolders', () => {
  const { folder, repository, idOf } = workspace();
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, repository('me'));
  expect(idOf(folder('me'))).toBe('general');
  expect(new Set(['general', idOf(folder('me/a')), idOf(folder('me/b'))]).size).toBe(3);
});

test('with project_autodetect off, only a named project counts', async () => {
  const { api, core, folder, idOf } = workspace();
  await api.changeSettings({ project_autodetect: false });
  expect(idOf(folder('a'))).toBe('general');
  expect(openProject(core, { project: 'Shop', folder: folder('a') })).toBe(
    openProject(core, { project: 'shop' }),
  );
});

test('a merge keeps both sessions and raises a conflict for a shared key', async () => {
  const { api } = workspace();
  for (const project of ['old', 'new']) {
    await api.addFact({ project, key: 'port', text: `The ${project} port` });
    await api.record({ project, id: 'monday', turns: [{ id: '1', role: 'user', text: 'hello' }] });
  }
  const { project } = await api.openProject({ project: 'old' });
  expect((await api.mergeProject({ id: project.id, into: 'new' })).project).toMatchObject({
    facts: 2,
    sessions: 2,
  });
  expect((await api.review({ project: 'old' })).conflicts).toHaveLength(1);
});

test('a project that was only named belongs to the first folder with that name', async () => {
  const { api, folder, idOf } = workspace();
  const { fact } = await api.addFact({ project: 'shop', text: 'Prices are stored in cents' });
  expect((await api.listFacts({ folder: folder('work/shop') })).total).toBe(1);
  expect(idOf(folder('work/shop'))).toBe(fact.projectId);
  expect(idOf(folder('play/shop'))).not.toBe(fact.projectId);
});

test('the spellings of one Windows path are one project, and a name is removed in any case', async () => {
  const { api } = openTestCore();
  const { id } = (await api.openProject({ project: 'C:\\code\\shop' })).project;
  expect((await api.openProject({ project: 'c:/Code/Shop/' })).project.id).toBe(id);
  await api.addAlias({ id, kind: 'name', value: 'Store' });
  const { aliases } = (await api.removeAlias({ id, kind: 'name', value: 'Store' })).project;
  expect(aliases.filter(({ kind }) => kind === 'name')).toEqual([{ kind: 'name', value: 'shop' }]);
});

test('a repository that the user adds to a project stays in it', async () => {
  const { api, repository, idOf } = workspace();
  const [server, web] = ['server', 'web'].map((name) => repository(name, `https://example.com/acme/${name}`));
  const id = idOf(server);
  await api.addAlias({ id, kind: 'folder', value: web });
  expect(idOf(web)).toBe(id);
});

test('a path may start with ~', () => {
  const { core, folder, idOf } = workspace();
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, folder('me'));
  expect(idOf(folder('me/notes'))).toBe(openProject(core, { project: '~/notes' }));
});
