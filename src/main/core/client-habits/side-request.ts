import { SIDE_SYSTEM, SIDE_TEXT } from './habits.ts';

/** Cherry Studio names a topic from the chat as JSON, under a prompt that its user can reword. */
function namesTopic(text: string, [system = '']: string[]): boolean {
  return /^\[\s*\{\s*"role"/.test(text) && /title|标题|標題/i.test(system.slice(0, 400));
}

/** Whether a client wrote this last user text for its own purposes, under these system texts. */
export function isSideText(lastText: string, systems: string[]): boolean {
  const text = lastText.trim();
  return (
    SIDE_TEXT.test(text) ||
    systems.some((system) => SIDE_SYSTEM.test(system.trimStart())) ||
    namesTopic(text, systems)
  );
}
