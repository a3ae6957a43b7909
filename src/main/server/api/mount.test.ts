import { expect, test } from 'vitest';
import { openTestCore } from '../../../../e2e/support/core.ts';
import { instant } from '../../../shared/api/route.ts';
import { createApi } from './mount.ts';

function openApi() {
  const app = createApi({ call: openTestCore().call }).onError((error) =>
    Response.json({ status: error.status, message: error.message }),
  );
  return async (method, path, body) =>
    (
      await app.request(path, {
        method,
        body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
      })
    ).json();
}

test('null stands for a field that was not set, unless the field gives it a meaning', async () => {
  const send = openApi();
  const unset = { text: 'Tabs', project: 'shop', scope: null, tags: null };
  const { fact } = await send('POST', '/api/facts', { ...unset, key: 'indent' });
  expect(await send('PATCH', `/api/facts/${fact.id}`, { text: null, key: null })).toMatchObject({
    fact: { text: 'Tabs', key: null },
  });
  const turns = [
    { id: 1, role: 'user', name: '', text: 'hello', at: null },
    { id: 2, role: 'assistant', text: null },
  ];
  expect(await send('POST', '/api/sessions', { id: 1, turns, end: null })).toMatchObject({ recorded: 1 });
  expect(await send('POST', '/api/facts', { text: null })).toEqual({
    status: 400,
    message: 'text: this field is required.',
  });
});

test.each([
  [
    { text: 'a'.repeat(4001), tags: 'a,b' },
    'text: expected at most 4,000 characters; tags: expected a list.',
  ],
  [{ text: [], scope: 'all' }, 'text: expected a text; scope: expected one of global, project, session.'],
  [
    { text: ' ', project: 'a\0' },
    'text: this cannot be empty; project: expected no NUL and no half of a surrogate pair.',
  ],
  [Buffer.from('{"text": "café"}', 'latin1'), expect.stringContaining('not UTF-8')],
])('a bad fact is refused in plain words (%#)', async (body, message) => {
  expect(await openApi()('POST', '/api/facts', body)).toEqual({ status: 400, message });
});

test.each([
  [{ top_k: 1e300 }, 400, 'top_k: expected at most 8.'],
  [{ topk: 1 }, 400, 'There is no field "topk".'],
  [{ llm_url: 'example.com' }, 400, 'llm_url: expected an http or https address.'],
  [{ llm_model: '\ud800' }, 400, 'llm_model: expected no NUL and no half of a surrogate pair.'],
  [`{"top_k":${'['.repeat(50_000)}`, 413, 'A request may have at most 200 levels of nesting.'],
])('a bad setting is refused in plain words (%#)', async (body, status, message) => {
  expect(await openApi()('PATCH', '/api/settings', body)).toEqual({ status, message });
});

test.each([
  '2027-01-31T01:30Z',
  '2027-01-31t01:30:00.000123z',
  '2027-01-31 09:30:00+08:00',
  '2027-01-31 09:30:00 +0800',
  '2027-01-31T09:30:00,0+08',
  '2027-01-31T09:30:00 08:00',
  '20270131T013000Z',
])('%s is a time', (text) => expect(instant.parse(text)).toBe(Date.UTC(2027, 0, 31, 1, 30)));

test('a date is local midnight, and an impossible or ambiguous one is refused', () => {
  expect(instant.parse('2027-01-31')).toBe(new Date(2027, 0, 31).getTime());
  for (const text of ['2027-02-30', '01/02/2027', '2027-01-31T25:00', 1800000000])
    expect(instant.safeParse(text).error?.message).toContain('ISO 8601');
});
