import { describe, expect, test } from 'vitest';
import { dataFrame } from '../support/provider/reply.ts';
import { ask, talk } from './dialects.ts';
import { startRig } from './rig.ts';
import { PROVIDER_KEY, SDKS } from './sdks.ts';

describe.each(Object.entries(SDKS))('the %s SDK', (format, say) => {
  test.each([true, false])(
    'gets its reply, with memory injected and the turn recorded (stream: %s)',
    async (stream) => {
      const { api, connect, provider, recorded } = await startRig();
      const { baseUrl } = await connect();
      await api.addFact({ project: 'shop', text: 'The staging server listens on port 8443.' });
      provider.script = () => ({ text: 'It is 8443, 没错 🙂', thinking: 'Let me see.' });

      expect(await say(baseUrl, 'Which port does staging listen on?', stream)).toBe('It is 8443, 没错 🙂');

      expect(provider.requests).toHaveLength(1);
      expect(provider.last().format).toBe(format);
      expect(provider.last().text).toContain('The staging server listens on port 8443.');
      expect(JSON.stringify(provider.last().headers)).toContain(PROVIDER_KEY);
      expect(await recorded()).toEqual([
        ['user: Which port does staging listen on?', 'assistant: It is 8443, 没错 🙂'],
      ]);
      const [connection] = (await api.listConnections({})).connections;
      expect([connection?.lastRecordedAt, connection?.lastInjectedAt]).not.toContain(null);
    },
  );
});

test('an answer that follows a tool which the provider ran itself is recorded', async () => {
  const { connect, provider, recorded } = await startRig();
  const output = [
    { type: 'shell_call', call_id: 'c1' },
    { type: 'shell_call_output', call_id: 'c1' },
    { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Three.' }] },
  ];
  provider.script = () => ({
    raw: (response) => response.end(JSON.stringify({ status: 'completed', output })),
  });
  await ask((await connect()).baseUrl, talk('Count the files.'), { format: 'responses' });
  expect(await recorded()).toEqual([['user: Count the files.', 'assistant: Three.']]);
});

test('a stream that ends in an error is no answer', async () => {
  const { connect, provider, recorded } = await startRig();
  const event = { choices: [{ delta: { content: 'It is' }, finish_reason: 'error' }] };
  provider.script = () => ({ raw: (response) => response.end(dataFrame(event)) });
  await ask((await connect()).baseUrl, talk('Which port?'));
  expect(await recorded()).toEqual([['user: Which port?']]);
});

test('a reply that Anthropic pauses is no answer, and counts that its last event leaves out still stand', async () => {
  const { connect, provider, recorded, api } = await startRig();
  const events = [
    {
      message: {
        content: [{ text: 'Let me look.' }],
        usage: { input_tokens: 3, cache_read_input_tokens: 90 },
      },
    },
    {
      delta: { stop_reason: 'pause_turn' },
      usage: { input_tokens: 10, cache_read_input_tokens: null, output_tokens: 5 },
    },
  ];
  provider.script = () => ({ raw: (response) => response.end(events.map(dataFrame).join('')) });
  await ask((await connect()).baseUrl, talk('Which port?'), { format: 'messages' });
  expect(await recorded()).toEqual([['user: Which port?']]);
  expect((await api.listReceipts()).receipts[0]?.usage).toMatchObject({
    input: 100,
    cacheRead: 90,
    output: 5,
  });
});
