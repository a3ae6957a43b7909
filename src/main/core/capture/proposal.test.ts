import { expect, test } from 'vitest';
import { acceptedProposal } from './proposal.ts';

const ADVICE =
  'Both would work. I recommend using **SQLite** for the queue, because it needs no server. Want me to start?';
const OPTIONS =
  'Two options:\n\n1. Redis streams for the queue\n2. A Postgres table with SKIP LOCKED\n\nWhich one?';
const accept = (answer: string, reply?: string) => acceptedProposal(answer, 0, () => reply);

test.each([
  ['Yes, go with that.', ADVICE, 'Agreed: using SQLite for the queue, because it needs no server.'],
  ['ok. sounds good', ADVICE, 'Agreed: using SQLite for the queue, because it needs no server.'],
  [
    'yes',
    'I recommend a queue. That way the lock is short. Shall I?',
    'Agreed: A queue. That way the lock is short.',
  ],
  ['the second one', OPTIONS, 'Agreed: A Postgres table with SKIP LOCKED'],
  [
    '行，就这么办',
    '两种都行。我建议队列用 SQLite，因为不用另起服务。',
    '已同意：队列用 SQLite，因为不用另起服务。',
  ],
])('"%s" yields the proposal, for review', (answer, reply, text) => {
  expect(accept(answer, reply)).toMatchObject({
    text,
    status: 'pending',
    kind: 'decision',
    scope: 'project',
  });
});

test.each([
  ['a refusal', "No, don't go with that", ADVICE],
  ['a reservation', 'Yes, go with that. But not for the queue', ADVICE],
  ['a question', 'should we go with that?', ADVICE],
  ['no reply before it', 'Yes, go with that', undefined],
  ['a chore', 'yes', 'I suggest running the tests again.'],
  ['two proposals', 'sounds good', 'I recommend Redis for this. I suggest Kafka for that.'],
  ['options without a pick', 'sounds good', OPTIONS],
  ['advice against', '好的', '我不建议用 MongoDB 存订单。'],
  ['advice against, in English', 'ok, sounds good', 'I would not recommend MongoDB for orders.'],
])('%s yields nothing', (_, answer, reply) => {
  expect(accept(answer, reply)).toBeUndefined();
});
