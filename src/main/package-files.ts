import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const FROM_SOURCE = import.meta.url.endsWith('.ts');
const root = dirname(createRequire(import.meta.url).resolve('carryover/package.json'));

/** A path inside the installed package, such as `packageFile('resources', 'icon.png')`. */
export function packageFile(...parts: string[]): string {
  return join(root, ...parts);
}

/** A process's or thread's entry file: the source when run from source, else the built one. */
export function entryFile(name: 'service' | 'core-thread' | 'model-thread' | 'backup-thread' | 'cli'): URL {
  return pathToFileURL(
    FROM_SOURCE ? packageFile('src/main/entries', `${name}.ts`) : packageFile('out/node', `${name}.js`),
  );
}

export interface Build {
  folder: string;
  /** Changes with the bundled code. */
  id: string;
}

/** The build that is on disk now. There is none when run from source. */
export function installedBuild(): Build | undefined {
  return FROM_SOURCE
    ? undefined
    : { folder: root, id: readFileSync(packageFile('out/node/build-id'), 'utf8') };
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as { version: string }).version;
}
