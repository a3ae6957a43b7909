import { hash } from 'node:crypto';
import { cpSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

// The service, the CLI and the typed client. All JavaScript is bundled, so that an install needs no script but Node's:
// onnxruntime-node's would download CUDA, and LanceDB would bring a second transformers.js.

const ENTRIES = 'src/main/entries';
const OUT = 'out/node';
const NATIVE = ['better-sqlite3', /^@node-rs\/jieba/, /^@lancedb\/lancedb-/, /\.node$/];

function replaceIn(file: RegExp, from: string, to: string): Plugin {
  return {
    name: `rewrite ${from}`,
    transform: {
      filter: { id: file },
      handler(code) {
        if (!code.includes(from)) this.error(`Expected to find ${from}`);
        return code.replace(from, to);
      },
    },
  };
}

/** A packed release runs anywhere; any other build needs only this machine's binaries. */
function copyOnnxRuntime(): void {
  const part = ['pack', 'publish'].includes(process.env.npm_command ?? '')
    ? ''
    : join(process.platform, process.arch);
  cpSync(join('node_modules/onnxruntime-node/bin/napi-v6', part), join(OUT, 'onnxruntime', part), {
    recursive: true,
    filter: (path) => !/_providers_(cuda|tensorrt)/.test(path),
  });
}

/** Lets a command tell that the running service is of an earlier build. */
const buildId: Plugin = {
  name: 'build id',
  generateBundle(_options, bundle) {
    const code = Object.values(bundle).map((file) => (file.type === 'chunk' ? file.code : ''));
    this.emitFile({ type: 'asset', fileName: 'build-id', source: hash('sha256', code.sort().join('')) });
  },
};

export default defineConfig({
  logLevel: 'warn',
  ssr: { noExternal: true },
  plugins: [
    replaceIn(/transformers\.node\.mjs$/, 'import sharp from "sharp";', 'const sharp = {};'),
    replaceIn(
      /transformers\.node\.mjs$/,
      'var onnx_node_default = requireFromHere("onnxruntime-node");',
      'import onnx_node_default from "onnxruntime-node";',
    ),
    replaceIn(/onnxruntime-node\/dist\/binding\.js$/, '../bin/napi-v6/', './onnxruntime/'),
    { name: 'copy ONNX Runtime', writeBundle: copyOnnxRuntime },
    buildId,
  ],
  build: {
    ssr: true,
    target: 'node20',
    outDir: OUT,
    license: { fileName: 'licences.md' },
    reportCompressedSize: false,
    rolldownOptions: {
      input: Object.fromEntries(
        readdirSync(ENTRIES).map((file) => [basename(file, '.ts'), join(ENTRIES, file)]),
      ),
      external: (id, importer) =>
        NATIVE.some((name) => (typeof name === 'string' ? id === name : name.test(id))) ||
        // LanceDB's own embedders are never called.
        (['openai', '@huggingface/transformers'].includes(id) && /@lancedb/.test(importer ?? '')),
      checks: { eval: false },
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
