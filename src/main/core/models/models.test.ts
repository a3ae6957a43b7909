import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openTestCore } from '../../../../e2e/support/core.ts';
import { openEndpointCore, startEmbeddingEndpoint } from '../../../../e2e/support/embeddings.ts';
import { listenForTest, routeThroughProxy } from '../../../../e2e/support/loopback.ts';
import { MODELS } from '../../../../e2e/support/service.ts';
import { entryFile } from '../../package-files.ts';
import { openCore } from '../open-core.ts';
import { openProject } from '../projects/resolve.ts';
import { recordTurns } from '../sessions/record.ts';
import { modelFolder } from './cache.ts';
import { DEFAULT_EMBEDDER, findLocalModel } from './catalog.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 100_000 });

function openWith({ config = '', modelsDir, modelThread = entryFile('model-thread') }) {
  const home = mkdtempSync(join(tmpdir(), 'carryover-'));
  writeFileSync(join(home, 'config.toml'), config);
  const core = openCore({ home, modelsDir: modelsDir ?? join(home, 'models'), modelThread });
  onTestFinished(async () => {
    await core.close();
    rmSync(home, { recursive: true });
  });
  return core;
}

describe('local models', () => {
  it('search by meaning across languages, and again after a change of model', async () => {
    const { core, api, settle } = openTestCore({ withModel: true });
    for (const text of ['数据库就定 PostgreSQL', 'Lunch is at noon on Fridays'])
      await api.addFact({ text, key: text });
    await settle();
    const find = async (vector) =>
      (await core.vectors.nearest(vector, { layers: ['fact'], limit: 1 })).map(({ seq }) => seq);
    const embed = (text) => core.vectors.embedQuery(text, { private: false });
    const old = await embed('Which database did we choose?');
    expect(await find(old)).toEqual([1]);

    await api.changeSettings({ embedding_model: 'minilm-english' });
    expect(core.vectors.model()).toBeUndefined();
    await settle();
    expect((await api.modelStatus()).index).toMatchObject({ model: 'minilm-english', waiting: 0 });
    expect(await find(await embed('When do we eat?'))).toEqual([2]);
    expect(await find(old)).toEqual([]);
    expect(core.models.state()).toBe('ready');
  });

  it('rerank only once a reranker is chosen', async () => {
    const { core, api, settle } = openTestCore({ withModel: true });
    const rerank = () => core.models.rerank('When is lunch?', ['The build is green', 'Lunch is at noon']);
    await settle();
    expect(await rerank()).toBeUndefined();
    await api.changeSettings({ reranker: 'msmarco-minilm-english' });
    await settle();
    const [build, lunch] = await rerank();
    expect(lunch).toBeGreaterThan(build);
  });

  it('say why search is by keyword while the hub fails, and take the model up once it is there', async () => {
    const mirror = await listenForTest((_, response) => response.writeHead(503).end());
    const core = openWith({ config: `model_mirror = "${mirror}"` });
    await eventually(() => expect(core.models.state()).toBe('unavailable'));
    expect(core.problems.get('search model')).toMatch(/keyword only.*answered 503.*model_mirror/);
    expect(core.models.backlog() + core.vectors.backlog()).toBe(0);
    expect(await core.models.embed(['text'], 'now')).toBeUndefined();

    const onReady = vi.fn();
    core.models.onReady(onReady);
    const model = findLocalModel(DEFAULT_EMBEDDER);
    symlinkSync(modelFolder(MODELS, model), modelFolder(core.modelsDir, model), 'junction');
    await eventually(() => expect(core.vectors.model()).toBe(DEFAULT_EMBEDDER));
    expect(core.problems.has('search model')).toBe(false);
    expect(onReady).toHaveBeenCalledOnce();
  });

  it('come back after their thread dies', async () => {
    const code = `import { parentPort } from 'node:worker_threads';
      await import('${entryFile('model-thread')}');
      parentPort.on('message', ({ input }) => String(input).includes('poison') && process.exit(1));`;
    const core = openWith({
      modelsDir: MODELS,
      modelThread: new URL(`data:text/javascript,${encodeURIComponent(code)}`),
    });
    await eventually(() => expect(core.models.state()).toBe('ready'));
    expect(await core.models.embed(['poison'], 'now')).toBeUndefined();
    expect(core.problems.get('search model')).toMatch(/exited with code 1/);
    await eventually(async () => expect(await core.models.embed(['water'], 'now')).toHaveLength(1));
    expect(core.problems.has('search model')).toBe(false);
  });
});

describe('an embedding endpoint', () => {
  it.each([
    ['openai', '/v1/', '/v1/embeddings'],
    ['openai', '/v1/embeddings', '/v1/embeddings'],
    ['ollama', '', '/api/embed'],
  ])('is called in the format of %s, given %j', async (provider, suffix, path) => {
    const t = await openEndpointCore();
    await t.say('shop', ['the cart is empty', 'the till is full']);
    await t.api.changeSettings({
      embedding_provider: provider,
      embedding_url: t.endpoint.url + suffix,
      embedding_endpoint_model: 'second',
      embedding_api_key: 'open sesame',
    });
    await t.settle();
    expect(t.core.vectors.model()).toBe(`${provider}:second`);
    expect(t.endpoint.requests.at(-1)).toEqual({ path, authorization: 'Bearer open sesame' });
    expect(await t.similarity('the till is full', 'turn', 2)).toBeCloseTo(1);
  });

  it('that is set wrongly is reported, and costs the present index nothing', async () => {
    const t = await openEndpointCore();
    await t.say('shop', ['the cart is empty']);
    await t.settle();
    const other = await startEmbeddingEndpoint();
    other.status = 401;
    await t.api.changeSettings({ embedding_url: other.url });
    await t.settle();
    expect((await t.api.status()).search).toBe('keyword');
    expect(t.core.problems.get('search model')).toMatch(/401.*embedding_api_key/);

    await t.api.changeSettings({ embedding_url: `${t.endpoint.url}/v1` });
    await t.settle();
    expect((await t.api.status()).search).toBe('hybrid');
    expect(t.endpoint.texts.filter((text) => text === 'the cart is empty')).toHaveLength(1);
  });

  it('catches up by itself after an outage', async () => {
    const t = await openEndpointCore();
    t.endpoint.status = 500;
    await t.say('shop', ['the cart is empty']);
    await t.settle();
    t.endpoint.status = 200;
    await eventually(async () =>
      expect((await t.api.modelStatus()).index).toMatchObject({ model: 'openai:first', waiting: 0 }),
    );
    expect(await t.similarity('the cart is empty', 'turn', 1)).toBeCloseTo(1);
  });

  it('that refuses some texts still embeds the others, and stays in use', async () => {
    const t = await openEndpointCore();
    t.endpoint.refuses = /unspeakable/;
    const paragraphs = Array.from({ length: 40 }, (_, i) => `unspeakable ${i} `.repeat(55));
    await t.say('shop', ['the cart is empty', 'an unspeakable till', paragraphs.join('\n\n')]);
    await t.settle();
    expect((await t.api.modelStatus()).index).toMatchObject({ model: 'openai:first', waiting: 0 });
    expect(await t.similarity('the cart is empty', 'turn', 1)).toBeCloseTo(1);
    const { results } = await t.api.search({ project: 'shop', query: 'unspeakable till' });
    expect(results[0].text).toBe('an unspeakable till');
    expect(await t.api.status()).toMatchObject({ search: 'hybrid' });
  });

  it('on another machine gets no private text and no secret', async () => {
    const t = await openEndpointCore();
    await t.api.changeSettings({ embedding_url: await routeThroughProxy(t.endpoint.url) });
    const audience = { projectId: openProject(t.core, { project: 'shop' }), owner: '', private: true };
    recordTurns(t.core, {
      audience,
      id: 'diary',
      door: 'api',
      turns: [{ id: '1', role: 'assistant', text: 'hush, stored' }],
    });
    await t.say('shop', ['said in the open']);
    await t.settle();
    expect(await t.core.vectors.embedQuery('hush, asked', { private: true })).toBeUndefined();
    await t.core.vectors.embedQuery('my password is hush-4471-Xq', { private: false });
    expect(t.endpoint.texts).toEqual(
      expect.arrayContaining(['said in the open', expect.stringMatching(/^my password/)]),
    );
    expect(t.endpoint.texts.join()).not.toContain('hush');
  });
});
