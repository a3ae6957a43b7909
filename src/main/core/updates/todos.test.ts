import { expect, test } from 'vitest';
import { openTestCore } from '../../../../e2e/support/core.ts';
import { findDone, findReports } from './done.ts';

const TODOS = [
  'Renew the production TLS certificate by Friday',
  'TODO: write the migration guide',
  'Remind me to send the invoice to Acme',
  'Send the contract to Acme',
  '记得给订单表加索引',
  '提醒我明天续费域名',
  'renew the old acme.example.org hosting plan on 2027-01-08',
  'rotate the Twilio token before launch',
].map((text) => ({ text }));

test.each([
  ['I renewed the production TLS certificate', 0],
  ['The TLS certificate is done. What next?', 0],
  ["I've written the migration guide, can you proofread it?", 1],
  ['The migration guide is finished', 1],
  ['No need to write the migration guide anymore', 1],
  ['Sent the invoice to Acme this morning', 2],
  ['订单表的索引已经加好了', 4],
  ['域名续费搞定了', 5],
  ['I renewed the certificate', 0],
  ['We renewed the plan', 6],
  ['I rotated the token', 7],
  ['I renewed the TLS docs'],
  ['I renewed the staging TLS certificate'],
  ['I looked at the production TLS certificate'],
  ["I haven't renewed the production TLS certificate yet"],
  ['Is the migration guide done?'],
  ['The migration guide is almost done'],
  ['Once the migration guide is done, ship it'],
  ['Please write the migration guide'],
  ['Acme is sorted'],
  ['Done'],
  ['订单表的索引还没加好'],
  ['用户表的索引加好了'],
])('%j closes to-do %s', (text, index) => {
  expect(findDone(findReports([text]), TODOS)).toEqual(index === undefined ? [] : [TODOS[index]]);
});

test("a user's turn archives the to-do of its own project, and undo brings it back", async () => {
  const { api, settle } = openTestCore();
  const add = async (project) => (await api.addFact({ text: TODOS[1].text, kind: 'todo', project })).fact.id;
  const [mine, other] = [await add('shop'), await add('blog')];
  const statusOf = async (id) => (await api.getFact({ id })).fact.status;
  const say = async (id, role) => {
    const turns = [{ id, role, text: 'The migration guide is done.' }];
    const { sessionId } = await api.record({ project: 'shop', id: 's', turns });
    await settle();
    return sessionId;
  };

  await say('1', 'assistant');
  expect(await statusOf(mine)).toBe('active');
  const batch = await say('2', 'user');
  expect([await statusOf(mine), await statusOf(other)]).toEqual(['archived', 'active']);
  await api.undo({ batch });
  expect(await statusOf(mine)).toBe('active');
});
