import { parseArgs } from 'node:util';
import { CarryoverError, messageOf } from '../../shared/errors.ts';
import { homeFolder, modelsFolder } from '../launch/home.ts';
import type { StartReport } from '../launch/start.ts';
import { entryFile, installedBuild, packageFile } from '../package-files.ts';
import { startService } from '../server/service.ts';

/** Every acknowledged write is on disk already, so a thread that will not finish is not waited for. */
const CLOSE_LIMIT = 4000;

const { values } = parseArgs({ options: { port: { type: 'string' }, detached: { type: 'boolean' } } });
process.umask(0o077);
// ONNX Runtime reports usage unless told not to, and native code sees only the main thread's environment.
process.env.ORT_DISABLE_TELEMETRY = '1';
// LanceDB warns on the terminal about routine index building.
process.env.LANCEDB_LOG ??= 'error';

const stopped = Promise.withResolvers<void>();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopped.resolve());
if (!values.detached) process.on('disconnect', () => stopped.resolve());

function report(message: StartReport): Promise<unknown> {
  return new Promise((resolve) => (process.send ? process.send(message, resolve) : resolve(undefined)));
}

try {
  const service = await startService({
    home: homeFolder(),
    modelsDir: modelsFolder(),
    port: values.port === undefined ? undefined : Number(values.port),
    build: values.detached ? installedBuild() : undefined,
    coreThread: entryFile('core-thread'),
    modelThread: entryFile('model-thread').href,
    dashboard: packageFile('out/renderer'),
    stop: () => stopped.resolve(),
  });
  if (await report({ info: service.info })) stopped.resolve();
  await stopped.promise;
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), CLOSE_LIMIT);
  await service.close();
  process.exit(0);
} catch (error) {
  await report({
    error: { code: error instanceof CarryoverError ? error.code : 'internal', message: messageOf(error) },
  });
  process.exit(1);
}
