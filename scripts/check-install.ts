// Installs Carryover as a user would, outside the checkout, and runs the memory loop in each install.
// usage: node scripts/check-install.ts [tarball] [git] [--node PATH]...
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { MODELS } from '../e2e/support/service.ts';
import { readService, type ServiceInfo } from '../src/main/launch/home.ts';
import { packageFile } from '../src/main/package-files.ts';
import { createClient } from '../src/shared/client.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { node: { type: 'string', multiple: true } },
});
const scratch = mkdtempSync(join(tmpdir(), 'carryover-install-'));

const SOURCES: Record<string, () => string> = {
  tarball: () =>
    join(
      scratch,
      execFileSync('npm', ['pack', '--silent', '--pack-destination', scratch], { encoding: 'utf8' })
        .trim()
        .split('\n')
        .at(-1) ?? '',
    ),
  git: () =>
    `git+${pathToFileURL(packageFile()).href}#${execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' }).trim()}`,
};

/** This script's environment without what `npm run` and the checkout add to it, and with `node` first on PATH. */
function userEnvironment(node: string, home: string): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|DISPLAY$|WAYLAND_DISPLAY$|NODE$)/.test(name),
  );
  const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    ...Object.fromEntries(kept),
    PATH: [dirname(node), ...path].join(delimiter),
    CARRYOVER_HOME: home,
    CARRYOVER_MODELS: MODELS,
  };
}

async function checkLoop(service: ServiceInfo, carryover: (...args: string[]) => string): Promise<void> {
  const client = createClient(service);
  const text =
    'We decided to keep uploads in S3 because the disks of the web servers are wiped on each deploy.';
  await client.record({ project: 'shop', id: 'monday', turns: [{ id: '1', role: 'user', text }] });
  while ((await client.status()).backlog > 0) await sleep(200);
  assert.equal((await client.status()).search, 'hybrid');
  // No word of this query is in the fact.
  assert.match(carryover('search', '上传的文件存在哪里', '--project', 'shop'), /S3/);
  assert.match(carryover('inject', '--query', 'where do we store uploads?', '--project', 'shop'), /S3/);

  const script = /src="([^"]+\.js)"/.exec(await (await fetch(service.url)).text())?.[1];
  assert.equal((await fetch(new URL(script ?? 'no-script', service.url))).status, 200);
}

async function checkInstall(source: string, node: string): Promise<void> {
  const prefix = mkdtempSync(join(scratch, 'prefix-'));
  const home = join(prefix, 'home');
  const options = { cwd: prefix, env: userEnvironment(node, home), encoding: 'utf8' } as const;
  // npm cannot build a package from git during a global install, so that one goes into a project.
  const global = !source.startsWith('git+');
  if (!global) writeFileSync(join(prefix, 'package.json'), '{}');
  const where = global ? ['--global', '--prefix', prefix] : [];
  execFileSync('npm', ['install', ...where, source], { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const command = join(prefix, global ? 'bin' : 'node_modules/.bin', 'carryover');
  const carryover = (...args: string[]): string => execFileSync(command, args, options);

  carryover('list');
  try {
    const first = readService(home) ?? assert.fail('The command started no service.');
    await checkLoop(first, carryover);
    const program = join(prefix, global ? 'lib' : '', 'program.mjs');
    writeFileSync(
      program,
      "import { connect } from 'carryover'; console.log((await (await connect()).status()).search);",
    );
    assert.equal(execFileSync(node, [program], options).trim(), 'hybrid');

    assert.equal(readService(home)?.pid, first.pid);
    writeFileSync(join(first.build?.folder ?? '', 'out/node/build-id'), 'later');
    assert.match(carryover('list', '--project', 'shop'), /S3/);
    assert.notEqual(readService(home)?.pid, first.pid, 'an upgrade restarts the service');
  } finally {
    carryover('stop');
    // The next install takes the same port, so fetch must first notice that its kept sockets have closed.
    await sleep(200);
  }
  rmSync(prefix, { recursive: true });
}

try {
  for (const name of positionals.length > 0 ? positionals : Object.keys(SOURCES)) {
    const source = SOURCES[name]?.() ?? assert.fail(`Name tarball or git, not ${name}.`);
    for (const node of values.node ?? [process.execPath]) {
      await checkInstall(source, node);
      console.log(`ok: ${name} on Node ${execFileSync(node, ['--version'], { encoding: 'utf8' }).trim()}`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
