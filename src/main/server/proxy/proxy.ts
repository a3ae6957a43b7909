import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { asRefusal, type CarryoverError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { RECALL_LIMIT } from '../../core/recall/limit.ts';
import { readBody } from '../body.ts';
import type { DoorOptions } from '../doors.ts';
import { admit, answerPreflight } from './admit.ts';
import { followDockerSwitch } from './docker.ts';
import { formatAt } from './formats/index.ts';
import { createMirror } from './mirror.ts';
import { prepareChat } from './pipeline.ts';
import { createRelay, type Forward } from './relay.ts';
import { readChat } from './request.ts';

export interface Proxy {
  /** Serves /c/<key>/…, with its own Host, Origin and key checks. */
  handle: RequestListener;
  close(): Promise<void>;
}

/** POSTs that nobody expects to be chats, and that so raise no warning. */
const NO_CHAT =
  /embed|rerank|moderations|\/(audio|images|files|uploads?|batches|conversations|api\/(show|pull))\b/i;

const OLLAMA_PATH = /\/api\/(chat|generate|embed|embeddings|tags|show|ps|pull|version)$/;

/** In a shape from which the provider's SDK shows the message. */
function refuse(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  const { status, code, message } = asRefusal(error);
  const { url = '' } = response.req;
  response.writeHead(status, { 'content-type': 'application/json' });
  response.end(
    JSON.stringify(
      OLLAMA_PATH.test(url) ? { error: message, code } : { error: { type: code, code, message } },
    ),
  );
}

export function createProxy(options: DoorOptions, recallLimit = (): number => RECALL_LIMIT): Proxy {
  const { core, port } = options;
  const mirror = createMirror(core.call, port);
  const relay = createRelay();

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const admitted = admit(request, response, await mirror.gates(), port);
    if (answerPreflight(request, response)) return;
    const { gate, path, pathname } = admitted;
    const { method, headers } = request;
    const format = method === 'POST' ? formatAt(pathname) : undefined;
    const forward: Forward = { upstream: new URL(gate.upstream), path };
    let understood = method === 'POST' && !NO_CHAT.test(pathname) ? false : undefined;
    if (format) {
      const sent = await readBody(request, LIMITS.chatBytes);
      const chat = await readChat(format, sent, headers['content-encoding']);
      understood = chat !== undefined;
      forward.body = [sent];
      const access = { call: core.call, recallLimit: recallLimit() };
      if (chat)
        Object.assign(forward, await prepareChat(access, mirror, { ...admitted, request: chat, headers }));
    }
    const failure = await relay.send(request, response, forward).catch((error: CarryoverError) => error);
    core.call('noteTraffic', { id: gate.id, understood, unreachable: failure?.message }).catch(() => {});
    if (failure) throw failure;
  }

  const handle: RequestListener = (request, response) =>
    void serve(request, response).catch((error: unknown) => refuse(response, error));
  const closeDocker = followDockerSwitch(options, mirror, handle);
  return {
    handle,
    async close() {
      relay.close();
      await closeDocker();
    },
  };
}
