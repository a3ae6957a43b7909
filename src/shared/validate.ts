import type { z } from 'zod';
import { invalid } from './errors.ts';

const TYPES: Record<string, string> = {
  string: 'a text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};
const UNITS: Record<string, string> = { string: ' characters', array: ' items' };
const SHOWN = 3;

/** In place of zod's own words. A message that a schema gives comes first. */
function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'this field is required';
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${TYPES[issue.expected] ?? issue.expected}`;
    case 'too_big':
      return `expected at most ${issue.maximum.toLocaleString('en')}${UNITS[issue.origin] ?? ''}`;
    case 'too_small':
      if (issue.origin in UNITS) return 'this cannot be empty';
      return `expected ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'invalid_value':
      return `expected one of ${issue.values.join(', ')}`;
    case 'unrecognized_keys':
      return `There is no field "${issue.keys[0]}"`;
    default:
      return undefined;
  }
}

/** The value as the schema reads it. Otherwise it throws the first few faults, one for each field. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  where = '',
): z.output<Schema> {
  const result = schema.safeParse(value, { error: plainMessage });
  if (result.success) return result.data;
  const lines = [...Map.groupBy(result.error.issues, ({ path }) => path.join('.'))]
    .slice(0, SHOWN)
    .map(([field, issues]) => {
      // A wrong type says most. Of two bounds, the last is the schema's own.
      const issue = issues.find(({ code }) => code === 'invalid_type') ?? issues.at(-1);
      return field ? `${field}: ${issue?.message}` : issue?.message;
    });
  throw invalid(`${where}${lines.join('; ')}.`);
}
