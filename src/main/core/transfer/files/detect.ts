import { basename } from 'node:path';
import type { ImportFormat } from '../../../../shared/api/transfer.ts';
import { invalid } from '../../../../shared/errors.ts';
import { readEntries } from './entries.ts';
import { isUsualName } from './find-sources.ts';
import { readHead, type Source } from './source.ts';

const RULES_NAME = /\.(?:md|mdc|markdown)$|^\.(?:cursor|windsurf|cline)rules$/i;
const MOST_LOOKED_AT = 200;

/** A value that has all the fields of a line belongs to its format. */
const MARKS: [ImportFormat, ...string[]][] = [
  ['carryover', 'carryover'],
  ['chatgpt', 'mapping'],
  ['claude-ai', 'chat_messages'],
  ['claude-code', 'type', 'sessionId'],
  ['claude-code', 'type', 'leafUuid'],
  ['claude-code', 'type', 'message', 'uuid'],
  ['codex', 'type', 'payload'],
  ['codex', 'record_type'],
  ['codex', 'id', 'timestamp', 'instructions'],
  ['codex', 'role', 'message'],
  ['mcp-memory', 'name', 'observations'],
  ['mcp-memory', 'relationType'],
  ['mcp-memory', 'entities'],
  ['mem0', 'memory'],
  ['mem0', 'results'],
  ['mem0', 'memories'],
];

async function findMark(source: Source): Promise<ImportFormat | undefined> {
  let [seen, valid] = [0, 0];
  for await (const entry of readEntries(source)) {
    const value: object = Object(entry.type === 'value' && entry.value);
    const mark = MARKS.find(([, ...fields]) => fields.every((field) => Object.hasOwn(value, field)));
    if (mark) return mark[0];
    if (entry.type === 'value' && typeof entry.value === 'object') valid++;
    if (++seen === MOST_LOOKED_AT) break;
  }
  if (seen > 0 && valid === 0) {
    throw invalid(
      'It is not JSON, is cut short, or has other text around its JSON. A rules file must be named .md, .mdc or .cursorrules.',
    );
  }
  return undefined;
}

/** Undefined for a file in none of the formats. A folder's empty files and its tools' JSON are no fault. */
export async function detectFormat(source: Source, isInFolder: boolean): Promise<ImportFormat | undefined> {
  const head = await readHead(source, 16);
  if (head === '' && !isInFolder) throw invalid('The file is empty.');
  if (head.startsWith('SQLite format 3\0')) return 'claude-mem';
  if (head.slice(0, 16).includes('\0'))
    throw invalid('It is not UTF-8 text. Save it as UTF-8, then import it again.');
  if (RULES_NAME.test(basename(source.path))) return 'rules';
  const isChance = isInFolder && !isUsualName(basename(source.path));
  return isChance ? findMark(source).catch(() => undefined) : findMark(source);
}
