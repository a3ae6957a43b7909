import { cutTags, openerOf } from './tags.ts';

// Cline's extension, and its forks, send tool results as user messages and mark what the person said with an element.
// A file or a web page can hold the same elements, so where they stand decides.

/** The tools whose result is the user's reply. */
const ASKING_TOOLS = ['attempt_completion', 'ask_followup_question', 'plan_mode_respond'];
const MARKED = openerOf('task', 'feedback', 'answer', 'user_message');
const RESULT = /^\[([a-z_]+)(?: for |\])/;
const USERS_PART =
  /^(?:<(?:task|feedback|answer|user_message)>|The user (?:has )?provided |New (?:instructions|message) |\[TASK RESUMPTION\])/;

export function hasDetails(part: string): boolean {
  return part.includes('\n</environment_details>');
}

function markedIn(text: string): string {
  return cutTags(text, MARKED).inside[0]?.trim() ?? '';
}

/** What the user said in the result of this tool. */
export function wordsInResult(tool: string, result: string): string {
  return ASKING_TOOLS.includes(tool) ? markedIn(result) : '';
}

export function clineWordsByPart(parts: string[]): string[] {
  return parts.map((part, at) => {
    // A result's heading may be a block of its own.
    const heading = parts[at - 1]?.endsWith('] Result:') ? parts[at - 1] : part;
    const tool = RESULT.exec(heading ?? '')?.[1];
    if (tool) return wordsInResult(tool, part);
    return USERS_PART.test(part.trimStart()) ? markedIn(part) : '';
  });
}
