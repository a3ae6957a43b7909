import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addFacts, askPrompts, scoreAnswers } from '../../bench/recall.ts';
import { openTestCore } from '../support/core.ts';

// The weights are not fitted on these prompts.
const { projects } = JSON.parse(readFileSync(new URL('prompts.json', import.meta.url), 'utf8'));

async function score({ api, settle }, chosen) {
  await settle();
  const ids = await addFacts(api, chosen, { keyed: true });
  await settle();
  const find = async (project, query) => (await api.recall({ project, query, preview: true })).memories;
  const [hit, silence, precision] = scoreAnswers(await askPrompts(chosen, ids, find)).map(Number);
  return { hit, silence, precision };
}

test('the default model keeps its floor of hit, silence and precision', { timeout: 300_000 }, async () => {
  const { hit, silence, precision } = await score(openTestCore({ withModel: true }), projects);
  expect(hit).toBeGreaterThan(75);
  expect(silence).toBeGreaterThan(85);
  expect(precision).toBeGreaterThan(70);
});

test('a model with no calibration gets sane scores from the probes', { timeout: 300_000 }, async () => {
  const opened = openTestCore({ withModel: true });
  // The same vectors under a name that has no calibration.
  const model = opened.core.vectors.model;
  opened.core.vectors.model = () => model() && 'openai:unknown';
  const { hit, silence } = await score(opened, projects.slice(0, 1));
  expect(hit).toBeGreaterThan(60);
  expect(silence).toBeGreaterThan(75);
});
