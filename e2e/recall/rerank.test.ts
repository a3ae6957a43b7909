import { expect, test } from 'vitest';
import { openTestCore } from '../support/core.ts';

test('a reranker reorders a search but not its scores, and is left out when asked and for prompts', async () => {
  const { api, core, settle } = openTestCore({ withModel: true });
  for (const [key, text] of [
    'The lunch menu is pinned in the kitchen',
    'Lunch is at noon',
    'Lunch orders go to Ines',
    'The build is green',
  ].entries())
    await api.addFact({ project: 'app', text, key: `k${key}` });
  await api.changeSettings({ reranker: 'msmarco-minilm-english' });
  await settle();
  const ask = { project: 'app', query: 'What time is lunch?' };
  const search = async (more = {}) => (await api.search({ ...ask, ...more })).results;

  const [plain, reranked] = [await search({ rerank: false }), await search()];
  expect(plain.map(({ parts }) => parts.rerank)).toEqual(Array(4).fill(undefined));
  expect(reranked[0]).toMatchObject({ text: 'Lunch is at noon', parts: { rerank: expect.closeTo(1, 1) } });
  expect(reranked.at(-1)!.parts.rerank).toBeCloseTo(0);
  expect((await api.recall(ask)).memories[0]!.parts.rerank).toBeUndefined();

  core.models.rerank = async (_, texts) => texts.map((text) => (text.includes('build') ? 1000 : 0));
  const swayed = await search();
  expect(swayed[0]!.text).toBe('The build is green');
  expect(swayed.map(({ score }) => score.toFixed(3))).toEqual(plain.map(({ score }) => score.toFixed(3)));

  core.models.rerank = async () => undefined;
  expect((await search()).map(({ id }) => id)).toEqual(plain.map(({ id }) => id));
});
