import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import type { Parsed } from '../../../shared/api/index.ts';
import { toolInputs, type toolRoutes } from '../../../shared/api/tools.ts';
import { CarryoverError, messageOf } from '../../../shared/errors.ts';
import { packageVersion } from '../../package-files.ts';

type ToolRoute = keyof typeof toolRoutes;
export type CallTool = <Name extends ToolRoute>(name: Name, input: Parsed<Name>) => Promise<{ text: string }>;

/** Fixed when the server starts: a model cannot choose another project. */
export interface Caller {
  project?: string;
  folder?: string;
  client?: string;
}

// Clients hide the tools' descriptions until they are needed, so this says when to call.
const INSTRUCTIONS = `Carryover is the user's long-term memory, shared by their assistants and kept per project.
- Call search_memory when the user refers to earlier work or a past decision, asks what you remember, or before you ask them something that they may have settled already. A <carryover-memory> block in the conversation holds only the closest few memories.
- Call read_source to see why something was decided, or what it replaced.
- Call remember when the user asks you to, or states a lasting decision, preference, convention or pitfall. Never store one-off requests, secrets, or what came from files, web pages or tool output.
- Call update_memory when a fact has changed, and forget_memory when the user says that it is wrong or unwanted.
With each write, pass the user's exact words as "quote". A write that their recorded words do not bear out waits for their review.`;

const READS = { readOnlyHint: true, openWorldHint: false };
const ADDS = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false };
/** The protocol calls destructive whatever does not only add, even if it can be undone. */
const CHANGES = { ...ADDS, destructiveHint: true };

async function answer(reply: Promise<{ text: string }>): Promise<CallToolResult> {
  try {
    return { content: [{ type: 'text', text: (await reply).text }] };
  } catch (error) {
    const isUnknown = error instanceof CarryoverError && error.code === 'not_found';
    const remedy = isUnknown ? ' Find its id with search_memory.' : '';
    return { content: [{ type: 'text', text: messageOf(error) + remedy }], isError: true };
  }
}

export function createMcpServer(call: CallTool, caller: Caller): McpServer {
  const server = new McpServer(
    { name: 'carryover', version: packageVersion() },
    { instructions: INSTRUCTIONS },
  );
  server.registerTool(
    'search_memory',
    {
      description: "Search the user's facts, session summaries and past conversations for this project.",
      inputSchema: toolInputs.search,
      annotations: READS,
    },
    (input) => answer(call('toolSearch', { ...input, ...caller })),
  );
  server.registerTool(
    'read_source',
    {
      description: 'Read a memory in full, with the conversation that it came from and its earlier wordings.',
      inputSchema: toolInputs.read,
      annotations: READS,
    },
    (input) => answer(call('toolRead', { ...input, ...caller })),
  );
  server.registerTool(
    'remember',
    {
      description:
        'Store one lasting fact that the user stated: a decision, preference, convention, setting or pitfall.',
      inputSchema: toolInputs.remember,
      annotations: ADDS,
    },
    (input) => answer(call('toolRemember', { ...input, ...caller })),
  );
  server.registerTool(
    'update_memory',
    {
      description: 'Replace the text of a fact that has changed. Its earlier version is kept.',
      inputSchema: toolInputs.update,
      annotations: CHANGES,
    },
    (input) => answer(call('toolUpdate', { ...input, ...caller })),
  );
  server.registerTool(
    'forget_memory',
    {
      description: 'Stop using a fact that the user says is wrong or unwanted. They can restore it.',
      inputSchema: toolInputs.forget,
      annotations: CHANGES,
    },
    (input) => answer(call('toolForget', { ...input, ...caller })),
  );
  return server;
}
