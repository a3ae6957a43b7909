import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import markdownIt, { type Token } from 'markdown-it';
import { invalid } from '../../../../shared/errors.ts';
import { stripBlocks } from '../../recall/block.ts';
import type { Item } from '../items.ts';
import { readHead, type Source } from '../files/source.ts';

const MOST_TEXT = 2 ** 20;
const SHORT_CODE = 300;
const FRONT_MATTER = /^\s*---[ \t]*\n([\s\S]{0,4000}?)\n---[ \t]*(?:\n|$)/;
const LEADS_IN = /[:：]\**$/;
/** An include, a lone link or badge, and the sentence with which `/init` opens a file. */
const NO_RULE = /^@\S+$|^\[?!?\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?$|^This file provides guidance to /;

interface Rule {
  line: number;
  /** The heading and the lead-ins that the text stands under. */
  under: string[];
  text: string;
}

function plain(text: string): string {
  return text
    .replace(/\*\*(?=\S)([^*`]+)\*\*/g, '$1')
    .replace(/^\[[ xX]\] /, '')
    .split(/\s+/)
    .join(' ')
    .trim();
}

/** One rule for each list item, paragraph, table row and short code block. */
function splitRules(tokens: Token[]): Rule[] {
  const rules: Rule[] = [];
  const lists: (string | undefined)[] = [];
  let heading: string | undefined;
  let previous: Rule | undefined;
  let row: string[] | undefined;
  let header: string[] = [];
  let line = 1;
  const add = (text: string, lead?: string): Rule => {
    const rule = { line, under: [heading, ...lists, lead].filter((part) => part !== undefined), text };
    rules.push(rule);
    return rule;
  };
  /** "Never:" is no rule by itself, and what follows is wrong without it. */
  const takeLeadIn = (): string | undefined =>
    previous && rules.at(-1) === previous && LEADS_IN.test(previous.text) ? rules.pop()?.text : undefined;

  for (const [index, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    const opener = tokens[index - 1];
    if (token.type.endsWith('_list_open')) {
      const parent = lists.length > 0 && previous && previous.text.length < 60 ? previous.text : undefined;
      lists.push(takeLeadIn() ?? parent);
    } else if (token.type.endsWith('_list_close')) {
      lists.pop();
      previous = undefined;
    } else if (token.type === 'tr_open') row = [];
    else if (token.type === 'tr_close' && row) {
      if (opener?.type === 'th_close') header = row;
      else
        add(
          row
            .flatMap((cell, column) => (cell ? [header[column], cell].filter(Boolean).join(': ') : []))
            .join('; '),
        );
      row = undefined;
    } else if (token.type === 'fence' && token.content.length <= SHORT_CODE) {
      const code = token.content
        .trim()
        .split('\n')
        .map((text) => text.trim())
        .filter(Boolean);
      if (code.length > 0) add(code.map((text) => `\`${text}\``).join(' '), takeLeadIn());
    } else if (token.type === 'inline' && row) row.push(plain(token.content));
    else if (token.type === 'inline' && opener?.type === 'heading_open') {
      // A title at the very top names the file, and says nothing of its rules.
      const isTitle =
        index === 1 &&
        opener.tag === 'h1' &&
        !/^(?:don['’]?t|do not|never|avoid|禁止|不要)/i.test(token.content);
      heading = isTitle ? undefined : plain(token.content) || undefined;
      previous = undefined;
    } else if (token.type === 'inline') {
      // Outside Markdown's own marks, people write one rule a line; a wrapped line goes on in lower case.
      const lines =
        lists.length > 0 ? [token.content] : token.content.split(/(?<=[.。!！:：])\n(?!\p{Ll})|\n(?=[•·])/u);
      const lead =
        lists.length === 0 && lines.length > 1 && LEADS_IN.test(lines[0] ?? '')
          ? plain(lines.shift() ?? '')
          : undefined;
      for (const text of lines.map(plain))
        if (!NO_RULE.test(text)) previous = add(text.replace(/^[•·] ?/, ''), lead);
    }
  }
  return rules;
}

/** Rules in an assistant's own folder hold for all work; any others are for the folder that they stand in. */
function placeOfRules(path: string): { global: true } | { folder: string } {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME } = process.env;
  const personal = [CLAUDE_CONFIG_DIR, CODEX_HOME, join(homedir(), '.claude'), join(homedir(), '.codex')];
  const holder = dirname(path).replace(/[\\/]rules(?:[\\/].*)?$/, '');
  if (personal.some((own) => own && relative(own, holder) === '')) return { global: true };
  return { folder: dirname(path).replace(/[\\/]\.(?:cursor|claude|github)(?:[\\/]rules(?:[\\/].*)?)?$/, '') };
}

/** CLAUDE.md, AGENTS.md, Cursor rules and other Markdown. */
export async function* readRules(source: Source): AsyncGenerator<Item> {
  const whole = await readHead(source, MOST_TEXT + 1);
  if (whole.length > MOST_TEXT) throw invalid(`A rules file may have at most ${MOST_TEXT / 2 ** 20} MB.`);
  const text = stripBlocks(whole.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' '));
  const front = FRONT_MATTER.exec(text);
  const globs = /^alwaysApply: *true/im.test(front?.[1] ?? '')
    ? undefined
    : /^(?:globs|paths): *(\S.*)/m.exec(front?.[1] ?? '')?.[1];
  const body = front ? front[0].replace(/[^\n]/g, '') + text.slice(front[0].length) : text;
  const tokens = markdownIt({ html: true }).disable(['inline', 'code']).parse(body, {});
  const place = placeOfRules(source.path);
  for (const { line, under, text: rule } of splitRules(tokens)) {
    if (!/[\p{L}\p{N}]/u.test(rule)) continue;
    const parts = [...(globs ? [`For ${globs.trim()}`] : []), ...under].map((part) =>
      part.replace(LEADS_IN, ''),
    );
    yield { type: 'note', line, text: [...parts, rule].join(': '), ...place };
  }
}
