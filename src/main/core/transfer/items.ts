import { z } from 'zod';
import type { NewTurn } from '../sessions/record.ts';

/** Where something belongs, as far as its file says. The project that the user names comes first. */
interface Placed {
  folder?: string;
  projectName?: string;
}

export interface Chat extends Placed {
  type: 'chat';
  id: string;
  title?: string;
  summary?: string;
  turns: NewTurn[];
}

/** A statement that another tool kept as a memory or a rule. */
export interface Note extends Placed {
  type: 'note';
  line: number;
  text: string;
  tags?: string[];
  at?: number;
  expiresAt?: number;
  owner?: string;
  global?: boolean;
  /** Inferred by a model from its own work, so it waits for review. */
  guessed?: boolean;
}

/** The reason never quotes the entry, since it is stored. */
export interface Skip {
  type: 'skip';
  line: number | null;
  reason: string;
}

/** What a reader makes of a file. */
export type Item = Chat | Note | Skip;

export function skip(line: number | null, reason: string): Skip {
  return { type: 'skip', line, reason };
}

export function misshapen(line: number, { issues }: z.ZodError): Skip {
  const field = issues[0]?.path.findLast((step) => typeof step === 'string');
  return skip(
    line,
    field ? `Its "${field.slice(0, 40)}" is missing or of the wrong type.` : 'It is not a JSON object.',
  );
}

/** Below this, a number of milliseconds would lie in 1973: it counts seconds. */
const SECONDS_END = 1e11;
const YEAR_3000 = 32_503_680_000_000;

function toMoment(value: unknown): number | undefined {
  const given = typeof value === 'string' && /^\d{9,}(?:\.\d+)?$/.test(value) ? Number(value) : value;
  const number = typeof given === 'number' && given < SECONDS_END ? given * 1000 : given;
  const at = typeof number === 'string' ? Date.parse(number) : number;
  return typeof at === 'number' && at > 0 && at < YEAR_3000 ? Math.round(at) : undefined;
}

/** A time as text, seconds or milliseconds. An entry is worth keeping without one. */
export const moment = z.unknown().optional().transform(toMoment);

export const optionalText = z.string().optional().catch(undefined);

const block = z.object({ type: optionalText, text: optionalText });

/** The text blocks of a message, without its tool calls, thinking and images. */
export const textBlocks = z
  .union([z.string().transform((text) => [text]), z.array(z.union([z.string(), block]))])
  .transform((blocks) =>
    blocks.flatMap((part) => {
      if (typeof part === 'string') return [part];
      return part.text && /^(?:(?:input_|output_)?text|audio_transcription)$/.test(part.type ?? 'text')
        ? [part.text]
        : [];
    }),
  );
