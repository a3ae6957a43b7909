import { clineWordsByPart, hasDetails } from './cline.ts';
import { APPENDED, CLIENT_ELEMENTS, LEAD_IN, OWN_TEXT } from './habits.ts';
import { cutTags, openerOf } from './tags.ts';

const CLIENT_ELEMENT = openerOf(...CLIENT_ELEMENTS);
const WEBUI_QUERY = openerOf('user_query');
const CLINE_INPUT = /^<user_input mode="\w+">([^]*)<\/user_input>$/;
const SLASH_COMMAND =
  /^<command-message>[^<]*<\/command-message>\s*<command-name>([^<]+)<\/command-name>\s*<command-args>([^]+)<\/command-args>/;
/** Gemini CLI and Qwen Code put the files that a message mentions between these two blocks. */
const FILES = { start: '--- Content from referenced files ---', end: '--- End of content ---' };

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
  return asked ?? after(text, '## My request for Codex:') ?? CLINE_INPUT.exec(text)?.[1] ?? text;
}

function wordsOfPart(part: string): string {
  // Spelled as it was typed, which is how hooks report it.
  const command = SLASH_COMMAND.exec(part);
  if (command) return `${command[1]} ${command[2]}`.trim();
  const { outside } = cutTags(part, CLIENT_ELEMENT);
  const text = outside.trim();
  if (OWN_TEXT.test(text) || LEAD_IN.test(text)) return '';
  const [unappended = ''] = outside.split(APPENDED, 1);
  return unwrapQuestion(unappended.trim()).trim();
}

/** What the person typed in each content block of one user message; '' where all is the client's. */
export function ownWordsByPart(parts: string[]): string[] {
  if (parts.some(hasDetails)) return clineWordsByPart(parts);
  let amongFiles = false;
  return parts.map((part, at) => {
    const isAttached = amongFiles || LEAD_IN.test(parts[at - 1] ?? '');
    amongFiles = part.trim() === FILES.start || (amongFiles && part.trim() !== FILES.end);
    return isAttached || amongFiles ? '' : wordsOfPart(part);
  });
}

/** What the person typed in one user message. Memory blocks stay: recording strips them. */
export function ownWords(message: string | string[]): string {
  return ownWordsByPart([message].flat()).filter(Boolean).join('\n\n');
}
