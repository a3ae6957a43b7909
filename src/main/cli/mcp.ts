import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { type Caller, type CallTool, createMcpServer } from '../server/mcp/tools.ts';
import { openApi, reachService } from './service.ts';

/** Each call finds the service afresh, as a client keeps this process for days. */
const call: CallTool = async (name, input) => (await openApi())[name](input as never);

export function serveMcpOnStdio(caller: Caller): void {
  // An upgrade removes the files that this process has yet to load.
  void Promise.all([import('../launch/start.ts'), import('../../shared/client.ts')]);
  // The handshake does not wait for the service. If it cannot start, the first call says why.
  reachService().catch(() => {});
  serveStdio(() => createMcpServer(call, caller));
}
