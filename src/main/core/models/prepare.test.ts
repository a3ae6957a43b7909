import { hash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { listenForTest, routeThroughProxy } from '../../../../e2e/support/loopback.ts';
import { discardIfDamaged, modelFolder } from './cache.ts';
import { prepareModel } from './prepare.ts';

/** A BERT of no layers, four values wide. */
function makeWeights() {
  const shapes = {
    'word_embeddings.weight': [2, 4],
    'position_embeddings.weight': [512, 4],
    'token_type_embeddings.weight': [2, 4],
    'LayerNorm.weight': [4],
  };
  let end = 0;
  const entries = Object.entries(shapes).map(([name, shape]) => [
    `embeddings.${name}`,
    { dtype: 'F32', shape, data_offsets: [end, (end += shape.reduce((a, b) => a * b, 4))] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    Buffer.alloc(end),
  ]);
}

const FILES = {
  'config.json': Buffer.from(
    JSON.stringify({ model_type: 'bert', hidden_size: 4, num_hidden_layers: 0, layer_norm_eps: 1e-12 }),
  ),
  'tokenizer.json': Buffer.from(
    JSON.stringify({ model: { type: 'WordPiece', vocab: { '[UNK]': 0, a: 1 } } }),
  ),
  'model.safetensors': makeWeights(),
};
const pins = Object.entries(FILES).map(([name, bytes]) => [
  name,
  { bytes: bytes.length, sha256: hash('sha256', bytes) },
]);
const MODEL = {
  id: 'tiny',
  head: 'mean',
  repository: 'maker/tiny',
  revision: 'abc',
  files: Object.fromEntries(pins),
};

async function setUp() {
  const cache = mkdtempSync(join(tmpdir(), 'carryover-'));
  onTestFinished(() => rmSync(cache, { recursive: true }));
  const hub = { asked: [], sendWeights: undefined };
  const url = await listenForTest((request, response) => {
    hub.asked.push(`${request.url} ${request.headers.range ?? ''}`.trim());
    const bytes = FILES[basename(request.url)];
    if (hub.sendWeights && request.url.endsWith('safetensors')) return hub.sendWeights(response, bytes);
    const from = Number(/\d+/.exec(request.headers.range ?? '0')[0]);
    response.writeHead(from > 0 ? 206 : 200).end(bytes.subarray(from));
  });
  const prepare = (source = { mirror: `${url}/` }, report = () => {}) =>
    prepareModel(cache, MODEL, source, report);
  return { cache, hub, url, prepare, folder: modelFolder(cache, MODEL) };
}

describe('preparing a model', () => {
  it('downloads the pinned revision once, with progress, even when two ask at the same time', async () => {
    const { hub, url, prepare, folder } = await setUp();
    const progress = [];
    await Promise.all([0, 1].map(() => prepare({ mirror: url }, (step) => progress.push(step))));
    expect(hub.asked).toEqual(Object.keys(FILES).map((name) => `/maker/tiny/resolve/abc/${name}`));
    const total = Buffer.concat(Object.values(FILES)).length;
    expect(progress.slice(-2)).toEqual(
      ['downloading', 'converting'].map((step) => ({ step, done: total, total })),
    );
    expect(existsSync(join(folder, 'model.onnx'))).toBe(true);
  });

  it('goes on from where a broken download stopped', async () => {
    const { hub, prepare, folder } = await setUp();
    hub.sendWeights = (response, bytes) => response.end(bytes.subarray(0, 1000));
    await expect(prepare()).rejects.toThrow(/Could not download/);
    hub.sendWeights = undefined;
    await prepare();
    expect(hub.asked.slice(3)).toEqual(['/maker/tiny/resolve/abc/model.safetensors bytes=1000-']);
    expect(existsSync(folder)).toBe(true);
  });

  it.each([
    ['other bytes', (response, bytes) => response.end(Buffer.alloc(bytes.length)), /pinned SHA-256/],
    [
      'too many bytes',
      (response, bytes) => response.end(Buffer.concat([bytes, bytes])),
      /more than the file/,
    ],
    ['a refusal', (response) => response.writeHead(403).end(), /answered 403/],
  ])('makes no model from %s, and recovers', async (_, sendWeights, message) => {
    const { hub, prepare, folder } = await setUp();
    hub.sendWeights = sendWeights;
    await expect(prepare()).rejects.toThrow(message);
    expect(existsSync(folder)).toBe(false);
    hub.sendWeights = undefined;
    await prepare();
    expect(existsSync(folder)).toBe(true);
  });

  it('downloads through the proxy that the environment names', async () => {
    const { url, prepare, folder } = await setUp();
    await prepare({ mirror: await routeThroughProxy(url) });
    expect(existsSync(folder)).toBe(true);
  });

  it('takes files from a folder, and names one that is missing or wrong', async () => {
    const { cache, prepare, folder } = await setUp();
    const source = { folder: join(cache, 'by hand') };
    await expect(prepare(source)).rejects.toThrow(/no folder called tiny/);
    mkdirSync(join(source.folder, 'tiny'), { recursive: true });
    await expect(prepare(source)).rejects.toThrow(/config.json is missing/);
    writeFileSync(join(source.folder, 'tiny', 'config.json'), '{}');
    await expect(prepare(source)).rejects.toThrow(/config.json is not the file from revision abc/);
    for (const [name, bytes] of Object.entries(FILES))
      writeFileSync(join(source.folder, 'tiny', name), bytes);
    await prepare(source);
    expect(existsSync(folder)).toBe(true);
  });

  it('discards a cached model only when its files have changed', async () => {
    const { prepare, folder } = await setUp();
    await prepare();
    await discardIfDamaged(folder);
    expect(existsSync(folder)).toBe(true);
    writeFileSync(join(folder, 'model.onnx'), 'rubbish');
    await discardIfDamaged(folder);
    expect(existsSync(folder)).toBe(false);
  });
});
