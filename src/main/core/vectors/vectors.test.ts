import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { fakeVector, openEndpointCore } from '../../../../e2e/support/embeddings.ts';
import { toUnitLength } from '../models/unit-length.ts';
import { mirrorWhileSmall } from './lance/mirror.ts';

vi.mock('./lance/mirror.ts', { spy: true });

const listFiles = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

const isOnDisk = (home, text) => {
  const bytes = Buffer.from(toUnitLength(fakeVector(text)).buffer);
  return listFiles(join(home, 'vectors')).some((path) => readFileSync(path).includes(bytes));
};

const notes = (count, from = 0) => Array.from({ length: count }, (_, i) => `note number ${from + i}`);

describe('the vector index', () => {
  it('finds a row once the backlog is empty, within its project and layers', async () => {
    const t = await openEndpointCore();
    await t.say('shop', ['the cart is empty']);
    await t.say('blog', ['the draft is late']);
    await t.api.addFact({ text: 'I like short answers', scope: 'global' });
    await t.settle();

    expect(await t.find('the cart is empty', 'shop')).toEqual(['the cart is empty', 'I like short answers']);
    expect(await t.find('the cart is empty', 'blog')).not.toContain('the cart is empty');
    expect(await t.find('the cart is empty', undefined, ['fact'])).toEqual(['I like short answers']);
    expect(await t.find('the cart is empty')).toHaveLength(3);
  });

  it('follows an edit and a forgetting, and embeds only text that changed', async () => {
    const t = await openEndpointCore();
    const { fact } = await t.api.addFact({ text: 'The port is 3000', project: 'shop' });
    await t.settle();
    await t.api.editFact({ id: fact.id, pinned: true });
    await t.settle();
    expect(t.endpoint.texts.filter((text) => text === 'The port is 3000')).toHaveLength(1);

    await t.api.editFact({ id: fact.id, text: 'The port is 4000' });
    await t.settle();
    expect(await t.similarity('The port is 4000', 'fact', 1)).toBeCloseTo(1);

    await t.api.forgetFact({ id: fact.id });
    await t.settle();
    expect(await t.find('The port is 4000')).toEqual([]);
  });

  it('reaches the end of a long turn', async () => {
    const t = await openEndpointCore();
    const filler = notes(70).join(' ').slice(0, 890);
    await t.say('shop', [`${filler}\n\nthe last paragraph of all`]);
    await t.settle();
    expect(await t.similarity('the last paragraph of all', 'turn', 1)).toBeCloseTo(1);
  });

  it('lets a new fact pass a very long turn, and embeds each chunk of that turn once', async () => {
    const t = await openEndpointCore();
    const paragraphs = notes(100).map((note) => `${note} `.repeat(50).trim());
    const release = t.endpoint.hold();
    await t.say('shop', [paragraphs.join('\n\n')]);
    await vi.waitFor(() => expect(t.endpoint.texts).toContain(paragraphs[0]), 60_000);
    await t.api.addFact({ text: 'The port is 3000', project: 'shop' });
    release();
    await t.settle();
    const { texts } = t.endpoint;
    expect(texts.filter((text) => text.startsWith('note'))).toEqual(paragraphs);
    expect(texts.indexOf('The port is 3000')).toBeLessThan(texts.indexOf(paragraphs[50]));
    for (const text of [paragraphs[0], paragraphs[99]])
      expect(await t.similarity(text, 'turn', 1)).toBeCloseTo(1);
  });

  it('finds settled and recent rows alike, also while rows settle', async () => {
    const t = await openEndpointCore();
    await t.say('blog', ['the draft is late']);
    await t.settle();
    await t.say('shop', notes(2500));
    for (; (await t.api.status()).backlog > 0; await sleep(5))
      expect(await t.find('the draft is late', 'blog')).toEqual(['the draft is late']);

    for (const text of ['note number 0', 'note number 1250', 'note number 2499']) {
      expect((await t.find(text, 'shop'))[0]).toBe(text);
    }
    expect(await t.similarity('note number 2499', 'turn', 2501)).toBeCloseTo(1);
    expect(await t.find('note number 0', 'empty')).toEqual([]);
    expect(t.core.problems.has('vector index')).toBe(false);

    await t.restart();
    expect(t.endpoint.texts.filter((text) => text === 'note number 7')).toHaveLength(1);
  });

  it('takes deleted vectors off the disk, even with no model at hand', async () => {
    const t = await openEndpointCore();
    await t.say('shop', notes(1100));
    await t.settle();
    const gone = ['note number 0', 'note number 1099'];
    expect(gone.map((text) => isOnDisk(t.home, text))).toEqual([true, true]);

    await t.restart({ endpointUp: false });
    const seqs = t.core.store.column('DELETE FROM turns WHERE text IN (?, ?) RETURNING seq', ...gone);
    t.core.vectors.queue('turn', seqs);
    await t.core.vectors.purge();
    expect(gone.map((text) => isOnDisk(t.home, text))).toEqual([false, false]);
    expect(isOnDisk(t.home, 'note number 500')).toBe(true);
  });

  it('does not write the vector of a row that was erased while it was being embedded', async () => {
    const t = await openEndpointCore();
    const release = t.endpoint.hold();
    await t.say('shop', ['a slip of the tongue']);
    await vi.waitFor(() => expect(t.endpoint.texts).toContain('a slip of the tongue'), 60_000);
    t.core.vectors.queue('turn', t.core.store.column('DELETE FROM turns RETURNING seq'));
    await t.core.vectors.purge();
    release();
    await t.settle();
    expect(isOnDisk(t.home, 'a slip of the tongue')).toBe(false);
  });

  it.each([
    ['missing', (folder) => rmSync(folder, { recursive: true })],
    ['overwritten', (folder) => listFiles(folder).forEach((path) => writeFileSync(path, 'rubbish'))],
    [
      'without its data',
      (folder) =>
        listFiles(folder)
          .filter((path) => /settled.lance.data/.test(path))
          .forEach((path) => rmSync(path)),
    ],
  ])('rebuilds an index that is %s', async (_, damage) => {
    const t = await openEndpointCore();
    await t.say('shop', notes(1100));
    await t.settle();
    await t.restart({ between: () => damage(join(t.home, 'vectors')) });
    expect((await t.find('note number 700'))[0]).toBe('note number 700');
  });

  it('rebuilds an index that disappears while it is open', async () => {
    // Only a large table is read from the disk for each search.
    vi.mocked(mirrorWhileSmall).mockImplementationOnce(async (table) => table);
    const t = await openEndpointCore();
    await t.say('shop', notes(1100));
    await t.settle();
    rmSync(join(t.home, 'vectors'), { recursive: true });
    expect(await t.find('note number 700')).toEqual([]);
    expect((await t.api.status()).search).toBe('keyword');
    await vi.waitFor(
      async () => expect((await t.find('note number 700'))[0]).toBe('note number 700'),
      60_000,
    );
  });

  it.each(['memory.db', 'vectors'])('agrees with the database after %s went back in time', async (name) => {
    const t = await openEndpointCore();
    const [path, copy] = [join(t.home, name), join(t.home, 'copy')];
    await t.say('shop', ['said before']);
    await t.settle();
    await t.restart({ between: () => cpSync(path, copy, { recursive: true }) });
    await t.say('shop', ['said after']);
    await t.settle();
    await t.restart({
      between() {
        rmSync(path, { recursive: true });
        cpSync(copy, path, { recursive: true });
      },
    });
    expect((await t.find('said after')).sort()).toEqual(
      t.core.store.column('SELECT text FROM turns ORDER BY text'),
    );
    expect(t.endpoint.texts.filter((text) => text === 'said before')).toHaveLength(1);
  });

  it('embeds everything again on reindex', async () => {
    const t = await openEndpointCore();
    await t.say('shop', ['the cart is empty']);
    await t.settle();
    await t.api.rebuildIndexes();
    await t.settle();
    expect(t.endpoint.texts.filter((text) => text === 'the cart is empty')).toHaveLength(2);
    expect(await t.similarity('the cart is empty', 'turn', 1)).toBeCloseTo(1);
  });
});
