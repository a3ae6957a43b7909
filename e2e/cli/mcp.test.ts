import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { startTerminal } from '../support/cli.ts';

const { home, service, enter } = await startTerminal();
await enter().json('connect', 'claude-code');

const TRANSPORTS = {
  stdio: (cwd) =>
    new StdioClientTransport({
      ...JSON.parse(readFileSync(join(home, '.claude.json'), 'utf8')).mcpServers.carryover,
      cwd,
    }),
  http: (project) =>
    new StreamableHTTPClientTransport(new URL(`/mcp?${new URLSearchParams({ project })}`, service.url), {
      requestInit: { headers: { authorization: `Bearer ${service.token}` } },
    }),
};

test.each([
  ['stdio', 'legacy'],
  ['stdio', { pin: '2026-07-28' }],
  ['http', 'legacy'],
  ['http', { pin: '2026-07-28' }],
])('the tools work over %s in the protocol era %j', async (transport, mode) => {
  const { cwd: project } = enter();
  const turns = [
    { id: 1, role: 'user', text: 'What sends our invoices?' },
    { id: 2, role: 'assistant', text: 'A worker called Quillpost.' },
  ];
  await service.client.record({ project, id: 'earlier', turns });
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(TRANSPORTS[transport](project));
  onTestFinished(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;

  expect(Buffer.byteLength(client.getInstructions())).toBeLessThan(2048);
  const found = (await call('search_memory', { query: 'Quillpost' }))
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line));
  expect(found.filter(({ text }) => text.includes('Quillpost'))).toHaveLength(1);
  expect(await call('read_source', { id: found[0].id })).toContain('What sends our invoices?');
  await call('remember', { text: 'Releases are cut on Tuesdays.', project: 'elsewhere' });
  expect((await service.client.review({ project })).pending).toMatchObject([{ author: 'model' }]);
  expect(await client.callTool({ name: 'forget_memory', arguments: { id: 'f_none' } })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('search_memory') }],
  });
});

test('over HTTP, a header can name the project, as it does for the proxy', async () => {
  await service.client.addFact({ project: '商店', text: 'Quillpost sends the invoices.' });
  const headers = {
    authorization: `Bearer ${service.token}`,
    'x-carryover-project': encodeURIComponent('商店'),
  };
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL('/mcp', service.url), { requestInit: { headers } }),
  );
  onTestFinished(() => client.close());
  const { content } = await client.callTool({ name: 'search_memory', arguments: { query: 'Quillpost' } });
  expect(content[0].text).toContain('sends the invoices');
});
