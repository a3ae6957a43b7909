/** How to tell what one client writes from what its user does. A pattern is matched at the start of a text. */
interface Habits {
  /** The names of the elements in which it puts its own text into a user's message. */
  elements?: string[];
  /** Texts that it writes in the user's name. */
  ownTexts?: RegExp[];
  /** Texts of its own that announce another in the next content block. */
  leadIns?: RegExp[];
  /** What it appends to the user's words, matched anywhere. */
  appended?: RegExp[];
  /** The last user text of a request that it makes for itself: a title, a suggestion, a summary. */
  sideTexts?: RegExp[];
  /** The system prompt of such a request, or of a subagent. */
  sideSystems?: RegExp[];
}

const HABITS: Record<string, Habits> = {
  'Claude Code': {
    elements: [
      'system-reminder',
      'local-command-(?:caveat|stdout|stderr)',
      'command-(?:name|message|args)',
      'bash-(?:input|stdout|stderr)',
      'ide_(?:opened_file|selection|diagnostics)',
      'task-notification',
      '(?:teammate|cross-session|agent)-message',
      'channel(?= source=)',
      'user-prompt-submit-hook',
    ],
    ownTexts: [
      /This session is being continued/,
      /Caveat: The messages below were generated/,
      /Base directory for this skill:/,
      /Stop hook feedback:/,
      /(?:Another Claude|A peer) session sent a message/,
      /\[Request interrupted by user/,
    ],
    leadIns: [/<command-message>/],
    sideTexts: [/\[SUGGESTION MODE:/, /CRITICAL: Respond with TEXT ONLY/],
  },
  Codex: {
    elements: [
      'environment_context',
      'user_(?:instructions|shell_command|action)',
      'codex_(?:internal_context|delegation)',
      'recommended_plugins',
      'turn_aborted',
      'subagent_notification',
      'hook_prompt',
      'skill',
    ],
    ownTexts: [/# AGENTS\.md instructions/, /Another language model started/, /<\/?image(?: name=.*)?>$/],
    sideTexts: [/You are performing a CONTEXT CHECKPOINT COMPACTION/],
  },
  'Gemini CLI and Qwen Code': {
    elements: ['session_context', 'hook_context', 'state_snapshot'],
    ownTexts: [
      /This is the (?:Gemini CLI|Qwen Code)\. We are setting up/,
      /Here is (?:a summary of changes in )?the user's (?:current )?editor context/,
      /I ran the following shell command:\n```sh/,
      /\[System: You /,
      /System: Potential loop detected/,
    ],
    appended: [/\n--- Content from referenced files ---/],
    sideTexts: [/You are the component that summarizes a conversation/],
    sideSystems: [
      /[^]*?\nImportant Rules:\n(?:\* You are running in a| - You operate in) non-interactive mode/,
    ],
  },
  opencode: {
    ownTexts: [
      /What did we do so far\?$/,
      /(?:The previous request exceeded the provider's size|Continue if you have next steps, or stop)/,
      /Summarize the task tool output above/,
      /The following tool was executed by the user$/,
      /Use the above message and context to generate a prompt/,
      /Attached media from tool result:$/,
    ],
    leadIns: [/Called the Read tool with the following input: /],
  },
  Cline: {
    elements: ['environment_details', 'file_content', 'mode_notice', 'user_command'],
    ownTexts: [/\[SYSTEM\] /, /Context summary:\n\n/],
    sideSystems: [/Summarize the provided coding session into/],
  },
  Continue: {
    elements: ['context(?= name=)'],
    sideTexts: [
      /Given the following\.\.\. please reply with a title/,
      /Please provide a concise summary of our conversation so far, capturing/,
    ],
  },
  Aider: {
    ownTexts: [
      /I have \*added these files to the chat\*/,
      /I added these files to the chat:/,
      /I am not sharing any files that you can edit/,
      /Don't try and edit any existing code without asking me/,
      /Here are (?:summaries of some files present in my git repository|some READ ONLY files)/,
      /Here is the content of http\S+:\n\n/,
      /I switched to a new code base\. Please don't consider/,
      /I spoke to you previously about a number of things\.\n/,
      /I committed the changes with git hash|I updated the files\.$|I did `git reset --hard HEAD~1`/,
      /I ran this command:\n\n.+\n\nAnd got this output:/,
      /# Fix any errors below, if possible\./,
      /# \d+ SEARCH\/REPLACE blocks? failed to match!/,
    ],
    appended: [
      /\n\n# (?:\*SEARCH\/REPLACE block\* Rules|File editing rules|V4A Diff Format Rules):/,
      /\n\n(?:To suggest changes to a file you MUST|NEVER RETURN CODE!|You are diligent and tireless!)/,
      /\n\n(?:Pay careful attention to the scope of the user's request|Reply in [\w ]{1,40}\.\n$)/,
    ],
    sideSystems: [
      /.{0,100}one-line Git commit messages/,
      /\*Briefly\* summarize this partial conversation/,
      // In architect mode, this editor's "user" is another model.
      /Act as an expert software developer (?:who edits|and make changes to) source code/,
    ],
  },
  'Open WebUI': {
    elements: ['attached_files'],
    ownTexts: [/Here are the images from the tool results above/],
    appended: [/\n#### Code Interpreter\n/],
    sideTexts: [
      // Users open a prompt with "### Task:" too, and so does the template for a real turn with documents.
      /### Task:\s{0,4}(?:Generate|Suggest|Analyze|You are an).{0,120}(?:title|tags|follow-up|chat history|autocompletion)/,
      /### Task:[^]*<\/chat_history>$/,
      /Your task is to reflect the speaker's likely facial expression/,
      /You have been provided with a set of responses from various models/,
    ],
    sideSystems: [/Available Tools: .*\n\nYour task is to choose and return the correct tool/],
  },
  'Cherry Studio': { sideTexts: [/[^]*?<\/translate_input>/] },
  Chatbox: { sideTexts: [/Based on the chat history, give this conversation a name/] },
  LibreChat: {
    sideTexts: [/(?:Provide|Please generate) a concise, 5-word-or-less title for the conversation/],
  },
  LobeChat: { sideSystems: [/You are a professional conversation summarizer\. Generate a concise title/] },
  NextChat: {
    sideTexts: [
      /Please generate a four to five word title summarizing/,
      /使用四到五个字直接返回这句话的简要主题/,
    ],
    sideSystems: [/Summarize the discussion briefly in 200 words/, /简要总结一下对话内容，用作后续的上下文/],
  },
};

function anyClient(habit: Exclude<keyof Habits, 'elements'>, anchor = '^'): RegExp {
  const patterns = Object.values(HABITS).flatMap((habits) => habits[habit] ?? []);
  return new RegExp(`${anchor}(?:${patterns.map(({ source }) => source).join('|')})`);
}

// Most clients do not say who they are, so the habits of all apply to every text.
export const CLIENT_ELEMENTS: string[] = Object.values(HABITS).flatMap(({ elements }) => elements ?? []);
export const OWN_TEXT: RegExp = anyClient('ownTexts');
export const LEAD_IN: RegExp = anyClient('leadIns');
export const APPENDED: RegExp = anyClient('appended', '');
export const SIDE_TEXT: RegExp = anyClient('sideTexts');
export const SIDE_SYSTEM: RegExp = anyClient('sideSystems');
