import type { IncomingHttpHeaders } from 'node:http';
import { reportedFolder } from '../../core/client-habits/folder.ts';
import { cleanName } from '../../core/store/clean-name.ts';
import { decodeName } from '../doors.ts';
import { systemTextsOf, textsOf } from './formats/fields.ts';
import type { Chat } from './formats/format.ts';

/** Who sends a request, as far as its headers say. */
export interface Caller {
  project?: string;
  /** A forwarded user id, or ''. */
  owner: string;
  /** The client's own id of the conversation. */
  session?: string;
}

const USER_HEADERS = ['x-carryover-user', 'x-openwebui-user-id'];
const SESSION_HEADERS = [
  'x-carryover-session',
  'x-claude-code-session-id',
  'x-openwebui-chat-id',
  'x-opencode-session-id',
  'thread-id',
  'session-id',
  'session_id',
];

export function callerOf(headers: IncomingHttpHeaders, projectInPath?: string): Caller {
  const first = (names: string[]): string | undefined =>
    names
      .map((name) => headers[name])
      .find(Boolean)
      ?.toString();
  return {
    project: decodeName(first(['x-carryover-project']) ?? projectInPath, 'project name'),
    owner: cleanName(decodeName(first(USER_HEADERS), 'user id') ?? ''),
    session: cleanName(decodeName(first(SESSION_HEADERS), 'session id') ?? '') || undefined,
  };
}

/**
 * The working folders that the client reports, the current one last. Only the client's own text counts:
 * a pasted log or a tool's output that names a folder must not move the conversation to another project.
 */
export function foldersOf(chat: Chat): string[] {
  const usersTexts = chat.messages.flatMap(({ role, parts }) => (role === 'user' ? textsOf(parts) : []));
  const reportsIn = (texts: string[]): string[] => texts.flatMap((text) => reportedFolder(text) ?? []);
  const wrapped = (opening: RegExp): string[] => reportsIn(usersTexts.filter((text) => opening.test(text)));

  const stated = [...reportsIn(systemTextsOf(chat)), ...wrapped(/^\s*<(?:environment_|session_context>)/)];
  // Later reminders quote files, so only the first is believed.
  return stated.length > 0 ? stated : wrapped(/^\s*<system-reminder>/).slice(0, 1);
}
