import { createMcpHandler } from '@modelcontextprotocol/server';
import { decodeName, type DoorOptions } from '../doors.ts';
import { createMcpServer } from './tools.ts';

function projectOf(request: Request): string | undefined {
  const inAddress = new URL(request.url).searchParams.get('project');
  const named = inAddress ? encodeURIComponent(inAddress) : request.headers.get('x-carryover-project');
  return decodeName(named, 'project name');
}

/** Serves /mcp, behind the Host, Origin and token checks. The project is named in the address or in a header. */
export function createMcpDoor({ core }: DoorOptions): (request: Request) => Promise<Response> {
  const handler = createMcpHandler(({ requestInfo: request }) =>
    createMcpServer(
      (name, input) => core.call(name, { ...input, project: request && projectOf(request) } as never),
      {},
    ),
  );
  return (request) => handler.fetch(request);
}
