import {
  chmodSync,
  statSync,
  closeSync,
  copyFileSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { MIGRATIONS } from '../../src/main/core/store/migrate.ts';
import { DAY } from '../../src/main/core/time.ts';
import { listBackups } from '../../src/main/core/upkeep/backup-files.ts';
import { checkCopy } from '../../src/main/core/upkeep/check-database.ts';
import { openSafely } from '../../src/main/core/upkeep/open-safely.ts';
import type { Client } from '../../src/shared/client.ts';
import { openTestCore } from '../support/core.ts';
import { makeFile } from '../support/files.ts';
import { startTestService } from '../support/service.ts';

const texts = async (api: Client) => (await api.listFacts()).facts.map(({ text }) => text);

function overwrite(path: string, at: number): void {
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(8192, 0xab), 0, 8192, at);
  closeSync(file);
}

it('rotates daily backups, and keeps those made by hand', async () => {
  const { api, clock, settle } = openTestCore();
  await api.changeSettings({ daily_backups: 2 });
  await api.addFact({ text: 'Kept' });
  await api.backUp();
  for (let day = 0; day < 4; day++) {
    clock.now += DAY;
    await settle();
  }
  const { backups } = await api.listBackups();
  expect(backups.map(({ reason }) => reason)).toEqual(['daily', 'daily', 'manual']);
  expect(Date.parse(backups[0]!.at)).toBe(clock.now);
});

it('restores a backup in the running service, and can go back', async () => {
  const { client: api, home, settle, remove } = await startTestService();
  onTestFinished(remove);
  await api.addFact({ text: 'Parcels are shipped by boat' });
  const { backup } = await api.backUp();
  await api.addFact({ text: 'Lunch is at noon' });
  await settle();
  await expect(api.restoreBackup({ backup: makeFile('x.db', 'not a database') })).rejects.toThrow(
    /Nothing was changed/,
  );
  chmodSync(backup.path, 0o400);
  expect(await api.restoreBackup({ backup: backup.name })).toEqual({ facts: 1, sessions: 0 });
  expect(statSync(join(home, 'memory.db')).mode & 0o200).not.toBe(0);
  expect(await texts(api)).toEqual(['Parcels are shipped by boat']);
  await settle();
  expect((await api.search({ query: 'maritime delivery' })).results).toHaveLength(1);

  await api.restoreBackup({ backup: (await api.listBackups()).backups[0]!.path });
  expect(await texts(api)).toHaveLength(2);
});

it.each([
  ['header', (path: string) => overwrite(path, 0)],
  ['pages', (path: string) => overwrite(path, 16_384)],
  ['length', (path: string) => writeFileSync(path, '')],
])('sets a database with damaged %s aside, and starts from the newest good backup', async (_, damage) => {
  const first = openTestCore();
  await first.api.addFact({ text: 'Safe' });
  await first.api.backUp();
  await first.api.addFact({ text: 'Only in the damaged files' });
  overwrite((await first.api.backUp()).backup.path, 16_384);
  await first.core.close();
  const path = join(first.home, 'memory.db');
  damage(path);
  const damaged = readFileSync(path);

  const { api } = openTestCore({ home: first.home });
  expect(await texts(api)).toEqual(['Safe']);
  const { setAside } = await api.listBackups();
  expect(readFileSync(setAside[0]!).equals(damaged)).toBe(true);
  expect((await api.status()).problems).toContainEqual({
    area: 'database',
    message: expect.stringContaining(setAside[0]!),
  });
});

it('makes no backup of a damaged database, and so keeps the good ones', async () => {
  const { api, core, home } = openTestCore();
  await api.backUp();
  core.store.db.pragma('wal_checkpoint(TRUNCATE)');
  const page = core.store.count("SELECT rootpage FROM sqlite_schema WHERE name = 'links'");
  overwrite(join(home, 'memory.db'), (page - 1) * 4096);
  core.store.db.pragma('shrink_memory');
  await expect(api.backUp()).rejects.toMatchObject({ code: 'damaged' });
  expect((await api.listBackups()).backups).toHaveLength(1);
});

it('says so when the database is gone and backups are not', async () => {
  const first = openTestCore();
  await first.api.backUp();
  await first.core.close();
  rmSync(join(first.home, 'memory.db'));
  expect(openTestCore({ home: first.home }).core.problems.get('database')).toMatch(/missing/);
});

it('backs up before a migration, refuses a newer database, and restores by hand when it cannot start', async () => {
  const { api, core, home } = openTestCore();
  await api.addFact({ text: 'Before' });
  await core.close();
  openSafely(home, new Map(), [...MIGRATIONS, 'DELETE FROM facts']).close();
  const [backup] = listBackups(home);
  expect(backup?.reason).toBe('migration');
  expect(checkCopy(backup!.path)).toMatchObject({ isSound: true, facts: 1, format: MIGRATIONS.length });
  expect(() => openSafely(home, new Map())).toThrow(/Update Carryover/);

  writeFileSync(join(home, 'restore.db'), 'not a database');
  expect(() => openSafely(home, new Map())).toThrow(/Update Carryover/);
  copyFileSync(backup!.path, join(home, 'restore.db'));
  expect(await texts(openTestCore({ home }).api)).toEqual(['Before']);
  expect(listBackups(home).map(({ reason }) => reason)).toEqual(['restore', 'migration']);
});

it('refuses a write on a full disk, loses nothing, and goes on when there is room', async () => {
  const { api, core, clock, settle } = openTestCore();
  core.store.db.pragma(`max_page_count = ${core.store.count('PRAGMA page_count') + 20}`);
  const record = (id: number) =>
    api.record({ id: 's', turns: [{ id, role: 'assistant', text: `word${id} `.repeat(900) }] });
  let acknowledged = 0;
  const fill = async () => {
    for (; acknowledged < 100; acknowledged++) await record(acknowledged);
  };
  await expect(fill()).rejects.toMatchObject({ status: 507, message: expect.stringMatching(/disk is full/) });
  expect(acknowledged).toBeGreaterThan(0);
  expect((await api.listSessions()).sessions).toMatchObject([{ turnCount: acknowledged }]);
  expect((await api.search({ query: 'word0' })).results[0]?.text).toContain('word0');

  core.store.db.pragma('max_page_count = 1000000');
  await record(acknowledged);
  clock.now += DAY;
  await settle();
  expect(core.store.column('PRAGMA integrity_check')).toEqual(['ok']);
  expect(core.store.count('SELECT count(*) FROM turns')).toBe(acknowledged + 1);
});
