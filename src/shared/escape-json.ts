/** Writes each character of a JSON text that a global pattern matches as \uXXXX. The value that it parses to stays. */
export function escapeInJson(json: string, pattern: RegExp): string {
  return json.replace(pattern, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
