import http, {
  type IncomingHttpHeaders,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type ServerResponse,
} from 'node:http';
import https from 'node:https';
import { isLoopback } from '../../../shared/loopback.ts';
import { CarryoverError } from '../../../shared/errors.ts';
import { replyHeaders, upstreamHeaders } from './headers.ts';

export interface Forward {
  upstream: URL;
  /** With its query, as the client wrote it. */
  path: string;
  /** Without it, the client's body is streamed through. */
  body?: Buffer[];
  /** Changes to the client's headers; undefined removes one. */
  headers?: OutgoingHttpHeaders;
  /** Gets a successful reply's bytes, when it ends or is cut off. */
  onReply?(chunks: Buffer[], headers: IncomingHttpHeaders): void;
}

export interface Relay {
  /** Resolves when the provider begins to answer, or the client leaves. It never retries, and sets no time limit. */
  send(request: IncomingMessage, response: ServerResponse, forward: Forward): Promise<void>;
  close(): void;
}

/** A longer reply is relayed, and not recorded. */
const MAX_REPLY_BYTES = 64 * 1024 * 1024;
/** How long an unused socket is kept. One that carries a request is never timed out. */
const IDLE_SOCKET = 30_000;

function unreachable(upstream: URL, error: NodeJS.ErrnoException): CarryoverError {
  // An error's message may hold the address of an HTTPS_PROXY, with its password.
  const cause = error.code ?? error.name;
  const remedy = /CERT|SIGNATURE/.test(cause)
    ? 'If your network has its own certificate, name its file in NODE_EXTRA_CA_CERTS and restart Carryover.'
    : 'Check the upstream address, that the provider is running, and HTTPS_PROXY if you use one.';
  return new CarryoverError(
    502,
    'unreachable',
    `Carryover got no answer from ${upstream.origin} (${cause}). ${remedy}`,
  );
}

/** People write a proxy as "127.0.0.1:7890" too, which Node would pass over without a word. */
function proxyEnv(): NodeJS.ProcessEnv {
  const bare = Object.entries(process.env).filter(
    ([name, value]) => /^https?_proxy$/i.test(name) && value && !value.includes('://'),
  );
  return { ...process.env, ...Object.fromEntries(bare.map(([name, value]) => [name, `http://${value}`])) };
}

function keepReply(
  reply: IncomingMessage,
  response: ServerResponse,
  onReply: NonNullable<Forward['onReply']>,
): void {
  let chunks: Buffer[] | undefined = [];
  let size = 0;
  reply.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) chunks = undefined;
    chunks?.push(chunk);
  });
  const hand = (): void => {
    if (chunks) onReply(chunks, reply.headers);
    chunks = undefined;
  };
  reply.once('end', hand);
  response.once('close', hand);
}

function pass(reply: IncomingMessage, response: ServerResponse, { onReply }: Forward): void {
  const status = reply.statusCode ?? 502;
  response.writeHead(status, replyHeaders(reply));
  // A model may think for minutes before its first word, and the client waits for the headers.
  if (!reply.headers['content-length']) response.flushHeaders();
  if (onReply && status < 300) keepReply(reply, response, onReply);
  // A reply that breaks off must not look complete.
  reply.on('error', () => response.destroy());
  reply.pipe(response);
}

export function createRelay(): Relay {
  const agents = new Map<string, http.Agent>();

  function agentFor(url: URL): http.Agent {
    const { protocol } = url;
    const direct = isLoopback(url);
    const { Agent } = protocol === 'https:' ? https : http;
    const key = `${protocol}${direct}`;
    const agent =
      agents.get(key) ??
      new Agent({ keepAlive: true, timeout: IDLE_SOCKET, proxyEnv: direct ? undefined : proxyEnv() });
    agents.set(key, agent);
    return agent;
  }

  function send(request: IncomingMessage, response: ServerResponse, forward: Forward): Promise<void> {
    const { upstream, path, body } = forward;
    const length = body && {
      'content-length': body.reduce((sum, slice) => sum + slice.length, 0),
      'transfer-encoding': undefined,
    };
    const headers = Object.entries({ ...upstreamHeaders(request), ...forward.headers, ...length });
    return new Promise<void>((resolve, reject) => {
      if (response.destroyed) return resolve();
      const outgoing = (upstream.protocol === 'https:' ? https : http).request(upstream, {
        method: request.method,
        path: `${upstream.pathname.replace(/\/$/, '')}${path}`.replace(/^(?!\/)/, '/'),
        headers: Object.fromEntries(headers.filter(([, value]) => value !== undefined)),
        agent: agentFor(upstream),
      });
      outgoing.on('error', reject);
      outgoing.on('response', (reply) => {
        try {
          resolve(pass(reply, response, forward));
        } catch (error) {
          reject(error);
          outgoing.destroy();
        }
      });
      response.once('close', () => {
        // An answer can come before the end of an upload.
        if (!response.writableFinished || !outgoing.writableEnded) outgoing.destroy();
        resolve();
      });
      if (!body) return void request.pipe(outgoing);
      for (const slice of body) outgoing.write(slice);
      outgoing.end();
    }).catch((error: NodeJS.ErrnoException) => Promise.reject(unreachable(upstream, error)));
  }

  return { send, close: () => agents.forEach((agent) => agent.destroy()) };
}
