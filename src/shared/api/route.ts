import { z } from 'zod';
import { LIMITS } from '../limits.ts';

export type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';

/**
 * One HTTP route. The server, the typed client and the OpenAPI document are all derived from these.
 * `input` joins the path's `:names` with the query string (GET, DELETE) or the JSON body (POST, PATCH).
 */
export interface Route<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  method: Method;
  path: string;
  summary: string;
  input: Input;
  output: Output;
}

export function route<Input extends z.ZodType, Output extends z.ZodType>(
  line: `${Method} /api/${string}`,
  summary: string,
  input: Input,
  output: Output,
): Route<Input, Output> {
  const [method, path] = line.split(' ') as [Method, string];
  return { method, path, summary, input, output };
}

export const nothing = z.object({});
/** Text that is stored or opened as it is given, and that a file or the system must therefore be able to hold. */
export const plainText = z
  .string()
  .refine(
    (text) => !text.includes('\0') && text.isWellFormed(),
    'expected no NUL and no half of a surrogate pair',
  );
export const name = plainText.trim().min(1).max(LIMITS.name);
export const byId = z.object({ id: name });
export const time = z.string().meta({ format: 'date-time' });

/** A boolean that may also arrive as text in a query string. */
export const flag = z.union([z.boolean(), z.stringbool()], 'expected true or false');

const ISO_PARTS =
  /^(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)? ?(?:(Z)|([+ -]\d\d):?(\d\d)?)?)?$/;

/** The one spelling that zod checks, for the others that languages and databases print. */
function respell(text: string): string {
  const parts = ISO_PARTS.exec(text.trim().toUpperCase());
  if (!parts) return text;
  const [, year, month, day, hour = '00', minute = '00', second = '00', fraction = '0', utc = '', ...offset] =
    parts;
  // A plus that is not escaped in a query string arrives as a space.
  const zone = offset[0] ? `${offset[0].replace(' ', '+')}:${offset[1] ?? '00'}` : utc;
  return `${year}-${month}-${day}T${hour}:${minute}:${second}.${fraction}${zone}`;
}

const notInstant = 'expected an ISO 8601 date or time, such as 2027-01-31 or 2027-01-31T09:30:00Z';

/** An ISO 8601 date or time, as milliseconds. A time without an offset is local. */
export const instant = z
  .string(notInstant)
  .describe('An ISO 8601 date or time.')
  .transform(respell)
  .pipe(z.iso.datetime({ offset: true, local: true, error: notInstant }))
  .transform((text) => Date.parse(text));

export const page = {
  limit: z.coerce.number<number>().int().min(1).max(LIMITS.page).default(100),
  cursor: name.optional(),
};

/** Names a project. With neither field, it is the "general" project. */
export const projectChoice = {
  project: name.optional().describe('A name, an id or an absolute folder path; created on first use.'),
  folder: name.optional().describe("The caller's working folder; used when `project_autodetect` is on."),
};

export const user = name.optional().describe('Gives this user a memory of their own.');
