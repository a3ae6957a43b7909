import { once } from 'node:events';
import { connect } from 'node:net';
import { isLoopback } from '../../../shared/loopback.ts';
import type { Connection } from '../../../shared/api/connections.ts';
import type { Client } from '../../../shared/client.ts';
import { messageOf } from '../../../shared/errors.ts';
import { homeFolder, readService } from '../../launch/home.ts';
import { listMissed } from '../../launch/missed.ts';
import { pinnedNode } from '../../launch/start.ts';
import { exchange } from '../exchange.ts';
import { count, when } from '../output/format.ts';
import { describeModel } from './models.ts';
import { RUN_CONNECTION } from '../run/base-urls.ts';
import { openApi } from '../service.ts';

export interface Check {
  name: string;
  state: 'ok' | 'warn' | 'fail';
  /** What was found and, unless it is ok, the remedy. */
  message: string;
}

const SERVICE_PATIENCE = 10_000;
const PROVIDER_PATIENCE = 4000;

const check = (state: Check['state'], name: string, message: string): Check => ({ name, state, message });

function checkRuntime(): Check {
  try {
    return check('ok', 'runtime', pinnedNode());
  } catch (error) {
    return check('fail', 'runtime', messageOf(error));
  }
}

async function checkModels(api: Client): Promise<Check[]> {
  const { models, index } = await api.modelStatus();
  const checks = models.map((model) => {
    if (model.state === 'failed')
      return check('fail', 'model', `${model.id}: ${model.error} Try again with "carryover reindex".`);
    if (model.state !== 'ready')
      return check('warn', 'model', `${describeModel(model)}. Follow it with "carryover init".`);
    return check('ok', 'model', `${model.id}${model.multilingual ? '' : ' (English only)'}`);
  });
  if (!index.model)
    return [...checks, check('warn', 'index', 'Search is by keyword until a model is ready.')];
  return [
    ...checks,
    check(
      'ok',
      'index',
      index.waiting > 0 ? `${count(index.waiting, 'memory', 'memories')} still to embed` : 'up to date',
    ),
  ];
}

async function checkClients(api: Client): Promise<Check[]> {
  const { clients } = await api.listClients();
  return clients.flatMap(({ id, door, detected, connected, problem, lastActiveAt }) => {
    if (door === 'proxy' || !(detected || connected)) return [];
    if (problem) return check(connected ? 'fail' : 'warn', id, problem);
    return connected
      ? check('ok', id, `connected; last active: ${when(lastActiveAt)}`)
      : check('warn', id, `On this machine, but not connected. Run "carryover connect ${id}".`);
  });
}

/** Opens a socket and sends nothing. Behind a proxy that would prove nothing, so it is not tried. */
async function whyUnreachable(upstream: string): Promise<string | undefined> {
  const { hostname, port, protocol } = new URL(upstream);
  const variable = protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  if (!isLoopback(upstream) && (process.env[variable] || process.env[variable.toLowerCase()]))
    return undefined;
  const socket = connect(
    Number(port || (protocol === 'https:' ? 443 : 80)),
    hostname.replace(/^\[|\]$/g, ''),
  );
  return once(socket, 'connect', { signal: AbortSignal.timeout(PROVIDER_PATIENCE) })
    .then(
      () => undefined,
      ({ code }: NodeJS.ErrnoException) => (code === 'ABORT_ERR' ? 'no answer' : code),
    )
    .finally(() => socket.destroy());
}

async function checkConnection({
  id,
  name,
  upstream,
  revoked,
  warning,
  lastRequestAt,
}: Connection): Promise<Check> {
  const label = `connection ${name}`;
  if (revoked)
    return check(
      'warn',
      label,
      `Its key is revoked. For a new one, run "carryover connections rotate ${id}".`,
    );
  const why = await whyUnreachable(upstream);
  if (why) {
    const remedy = `Check the network or start that server, or run "carryover connections edit ${id} --upstream ADDRESS".`;
    return check('fail', label, `${upstream} cannot be reached (${why}). ${remedy}`);
  }
  return warning
    ? check('warn', label, warning.message)
    : check('ok', label, `${upstream}; last request: ${when(lastRequestAt)}`);
}

async function checkService(api: Client, url: string): Promise<Check[]> {
  const { problems, paused } = await api.status({}, AbortSignal.timeout(SERVICE_PATIENCE));
  // `run` prepares a connection for every provider, whether the user has it or not.
  const connections = (await api.listConnections()).connections.filter(
    ({ name, lastRequestAt }) => name !== RUN_CONNECTION || lastRequestAt,
  );
  return [
    paused ? check('warn', 'service', 'Paused. Run "carryover resume".') : check('ok', 'service', url),
    ...problems.map(({ area, message }) => check('fail', area, message)),
    ...(await checkModels(api)),
    ...(await checkClients(api)),
    ...(await Promise.all(connections.map(checkConnection))),
  ];
}

/** Looks at everything that memory depends on. It starts nothing and changes nothing. */
export async function runChecks(): Promise<Check[]> {
  const service = readService(homeFolder());
  if (!service) {
    const missed = listMissed(homeFolder()).length;
    const waiting = missed > 0 ? ` It will then catch up on ${count(missed, 'session')}.` : '';
    const remedy = `Start it with "carryover", or with "carryover serve" to see why it stops.${waiting}`;
    return [checkRuntime(), check('fail', 'service', `Not running for ${homeFolder()}. ${remedy}`)];
  }
  const checks = await checkService(await openApi({ ...service, exchange }), service.url).catch(
    (error: unknown) => [
      check(
        'fail',
        'service',
        `${service.url} does not answer (${messageOf(error)}). Run "carryover stop", then "carryover".`,
      ),
    ],
  );
  return [checkRuntime(), ...checks];
}
