import { expect, test } from 'vitest';
import { readQuery } from '../../src/main/core/recall/query.ts';
import { measureEcho } from '../../src/main/core/recall/ranking/echo.ts';
import { embedMeaning } from '../../src/main/core/recall/ranking/meaning.ts';
import { measure } from '../../src/main/core/recall/ranking/rank.ts';
import { openApp, textsOf } from './support.ts';

const RETENTION = 'RabbitMQ keeps undelivered orders for three days';

test('a prompt that only repeats a name echoes a fact more than one that asks what it says', async () => {
  const { core, add, settle } = openApp({ withModel: true });
  const { projectId } = await add(RETENTION);
  await settle();
  async function echoOf(text) {
    const reach = { projectId: projectId!, owner: '', private: false };
    const asked = { query: readQuery(core, text), meaning: embedMeaning(core, text, false) };
    const lookup = { ...asked, reach, layer: 'fact', depth: 5, forPrompt: true } as const;
    return measureEcho(core, lookup, (await measure(core, lookup)).measured[0]!);
  }
  const fitting = await echoOf('how long does the message broker hold orders that nobody received?');
  expect(await echoOf('who founded RabbitMQ?')).toBeGreaterThan(fitting + 0.1);
  expect(await echoOf('how long do we hold on to purchases?')).toBe(0);
});

test('a fact that is forgotten while the model is at work is not given', async () => {
  const { api, core, add, ask, settle } = openApp({ withModel: true });
  const { id } = await add(RETENTION);
  await settle();
  const { embedQuery } = core.vectors;
  core.vectors.embedQuery = async (text, options) => {
    if (!text.includes('RabbitMQ')) await api.forgetFact({ id });
    return embedQuery(text, options);
  };
  expect(textsOf(await ask('how long does RabbitMQ keep orders?'))).toEqual([]);
});

test("where no fact was made, a direct question gets the user's own words, and a task does not", async () => {
  const { ask, say, settle } = openApp({ withModel: true });
  await settle();
  say(["We'll deploy on Heroku for now since I have credits there", 'Noted.', 'Scaffold the bookings app']);
  say(['Write the deploy section of the README', 'Done.', 'How do I add a dependency for sending email?']);
  await settle();
  expect(textsOf(await ask('Where do we deploy?'))).toEqual([expect.stringContaining('Heroku')]);
  expect(textsOf(await ask("Add a nightly job that emails tomorrow's students"))).toEqual([]);
});
