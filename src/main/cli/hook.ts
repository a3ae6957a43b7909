import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import type { HookEvent, HookReply } from '../../shared/api/clients.ts';
import type { Output } from '../../shared/api/index.ts';
import { CarryoverError, messageOf } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { isLoopback } from '../../shared/loopback.ts';
import { send } from '../../shared/transport.ts';
import { homeFolder, readService } from '../launch/home.ts';
import { noteMissed } from '../launch/missed.ts';
import { exchange } from './exchange.ts';
import { tell } from './output/terminal.ts';

/** Claude Code allows a session's last hook a second and a half. */
const PATIENCE = 1000;
const NOTICE =
  'Carryover is not answering, so there is no memory until it is back; what is said meanwhile will be caught up. To start it, run "carryover".';

function post<Reply>(home: string, path: string, body: object): Promise<Reply> {
  const service = readService(home);
  if (!service) return Promise.reject(new Error('The service is not running.'));
  return send({ ...service, exchange }, { method: 'POST', path }, body, AbortSignal.timeout(PATIENCE));
}

async function readEvent(named: string | undefined): Promise<HookEvent> {
  const input = process.stdin.isTTY ? '' : await text(process.stdin);
  let event: HookEvent | undefined;
  try {
    event = JSON.parse(input) as HookEvent;
  } catch {
    // The parser's own message would quote the prompt.
  }
  if (typeof event?.session_id !== 'string')
    throw new Error("Expected a hook's event, as JSON on standard input.");
  const isCodex = named
    ? named === 'codex'
    : 'turn_id' in event || /rollout-[^\\/]*$/.test(event.transcript_path ?? '');
  const baseUrl = isCodex ? '' : (process.env.ANTHROPIC_BASE_URL ?? '');
  return {
    ...event,
    client: isCodex ? 'codex' : 'claude-code',
    project: process.env.CARRYOVER_PROJECT || undefined,
    // Another provider's address can hold a password.
    baseUrl: isLoopback(baseUrl) ? /^http:\/\/[^/@]+\/c\/\w+/.exec(baseUrl)?.[0] : undefined,
  };
}

async function answerEvent(home: string, event: HookEvent): Promise<HookReply> {
  const since = Date.now();
  try {
    return await post<HookReply>(home, '/api/hooks', { ...event, until: since + PATIENCE });
  } catch (error) {
    if (error instanceof CarryoverError && (error.status === 400 || error.status === 413)) throw error;
    const { client, session_id, cwd, transcript_path, project, baseUrl } = event;
    const isFirst = noteMissed(home, { client, session_id, cwd, transcript_path, project, baseUrl, since });
    if (!isFirst) return {};
    return { systemMessage: error instanceof CarryoverError ? `Carryover: ${error.message}` : NOTICE };
  }
}

async function noteCommit(home: string): Promise<void> {
  if (!readService(home)) return;
  const { execFileSync } = await import('node:child_process');
  const git = (...args: string[]): string =>
    execFileSync('git', args, { encoding: 'utf8', maxBuffer: Infinity });
  const { pending } = await post<Output<'noteCommit'>>(home, '/api/hooks/commit', {
    folder: process.cwd(),
    branch: git('branch', '--show-current').trim(),
    files: git('diff', '--cached', '--name-only', '-z').split('\0').filter(Boolean).slice(0, LIMITS.page),
  });
  if (pending > 0) tell(`Carryover: this session has ${pending} to review. Run "carryover review".`);
}

/** Always exits 0: clients read other codes as a refusal of the prompt, and git as one of the commit. */
export async function runHook(args: string[]): Promise<void> {
  process.stdout.on('error', () => {});
  try {
    const options = {
      client: { type: 'string' },
      home: { type: 'string' },
      json: { type: 'boolean' },
    } as const;
    const { values } = parseArgs({ args, options, allowPositionals: true });
    const home = values.home ? resolve(values.home) : homeFolder();
    if (values.client === 'git') return await noteCommit(home);
    const reply = await answerEvent(home, await readEvent(values.client));
    if (reply.systemMessage || reply.hookSpecificOutput) process.stdout.write(`${JSON.stringify(reply)}\n`);
  } catch (error) {
    tell(`carryover hook: ${messageOf(error)}`);
  }
}
