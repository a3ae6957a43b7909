import { cutTags, openerOf } from './tags.ts';

/** Elements in which Claude Code, Codex, Gemini CLI and Cline put their own text into a user's message. */
const CLIENT_ELEMENT = openerOf(
  'system-reminder',
  'local-command-(?:caveat|stdout|stderr)',
  'command-(?:name|message|args)',
  'bash-(?:input|stdout|stderr)',
  'ide_(?:opened_file|selection|diagnostics)',
  'task-notification',
  'user-prompt-submit-hook',
  'environment_(?:context|details)',
  'user_(?:instructions|shell_command)',
  'turn_aborted',
  'subagent_notification',
  'hook_prompt',
  'session_context',
  'skill',
);

/** A text that opens with one of these is the client's from start to end. */
const CLIENT_OPENINGS = [
  'This session is being continued',
  'Caveat: The messages below were generated',
  'Base directory for this skill:',
  'Stop hook feedback:',
  '[Request interrupted by user',
  '# AGENTS.md instructions',
  'Another language model started',
  'This is the Gemini CLI. We are setting up',
  // Aider writes these in the user's name.
  'I have *added these files to the chat*',
  'I added these files to the chat:',
  'I am not sharing any files that you can edit',
  "Don't try and edit any existing code without asking me",
  'Here are summaries of some files present in my git repository',
  'Here are some READ ONLY files',
  'I committed the changes with git hash',
  '# Fix any errors below, if possible.',
];

/** Aider appends its editing rules to the user's message. */
const APPENDED_RULES =
  /\n\n(?:# \*SEARCH\/REPLACE block\* Rules:|# File editing rules:|To suggest changes to a file you MUST)/;

const CLINE_WORDS = openerOf('task', 'feedback', 'answer', 'user_message');
const WEBUI_QUERY = openerOf('user_query');

function after(text: string, mark: string): string | undefined {
  const at = text.lastIndexOf(mark);
  return at < 0 ? undefined : text.slice(at + mark.length);
}

/** The question inside a template that surrounds it with documents or open files. */
function unwrapQuestion(text: string): string {
  if (text.startsWith('### Task:') && text.includes('</context>')) {
    const rest = cutTags(after(text, '</context>') ?? '', WEBUI_QUERY);
    return rest.inside[0] ?? rest.outside;
  }
  const [question = '', references] = text.split('## Reference Materials:', 2);
  const asked = references === undefined ? undefined : after(question, '## My question is:');
  return asked ?? after(text, '## My request for Codex:') ?? text.split(APPENDED_RULES, 1)[0] ?? '';
}

function wordsOfPart(part: string): string {
  const text = cutTags(part, CLIENT_ELEMENT).outside.trim();
  return CLIENT_OPENINGS.some((opening) => text.startsWith(opening)) ? '' : unwrapQuestion(text).trim();
}

/**
 * What the person typed, out of the text (or text blocks) of one user message; '' when all of it is the client's.
 * Memory blocks stay: recording strips them.
 */
export function ownWords(message: string | string[]): string {
  const parts = [message].flat();
  // Cline sends tool results as user messages too, and marks what the person said.
  const said = parts.some((part) => part.includes('</environment_details>'))
    ? parts.flatMap((part) => cutTags(part, CLINE_WORDS).inside)
    : // In Claude Code, the block after a slash command is that command's template.
      parts.filter((_, index) => !parts[index - 1]?.startsWith('<command-message>'));
  return said.map(wordsOfPart).filter(Boolean).join('\n\n');
}
