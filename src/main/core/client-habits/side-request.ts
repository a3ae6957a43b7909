/** How clients open a message that asks for a title, a suggestion, a summary or a translation of their own. */
const SIDE_OPENINGS = [
  '[SUGGESTION MODE:',
  'CRITICAL: Respond with TEXT ONLY',
  'You are performing a CONTEXT CHECKPOINT COMPACTION',
  'Given the following... please reply with a title',
];

/** Aider's system prompts for commit messages and for shortening its history. */
const SIDE_SYSTEM = /one-line Git commit messages|\*Briefly\* summarize this partial conversation/;

const WEBUI_TASK =
  /^### Task:\s{0,4}(?:Generate|Suggest|Analyze|You are an).{0,120}(?:title|tags|follow-up|chat history|autocompletion)/;

/** A user may open a prompt with "### Task:" too, and so does Open WebUI's template for a real turn with documents. */
function isWebUiTask(text: string): boolean {
  return (
    WEBUI_TASK.test(text) || (text.startsWith('### Task:') && text.trimEnd().endsWith('</chat_history>'))
  );
}

/** Whether a client wrote this last user text for its own purposes, under this system prompt. */
export function isSideText(text: string, system: string): boolean {
  const start = text.trimStart();
  const systemStart = system.slice(0, 400);
  return (
    SIDE_OPENINGS.some((opening) => start.startsWith(opening)) ||
    SIDE_SYSTEM.test(systemStart) ||
    text.includes('</translate_input>') ||
    isWebUiTask(start) ||
    // Cherry Studio names a topic from the chat as JSON.
    (/^\[\s*\{\s*"role"/.test(start) && /title|标题|標題/i.test(systemStart))
  );
}
