import { routes } from '../../src/shared/api/index.ts';
import type { Route } from '../../src/shared/api/route.ts';
import { LIMITS } from '../../src/shared/limits.ts';
import { GENERATED, markdownTable, propertiesOf, type Schema, typeOf } from './markdown.ts';
import { inputOf, OTHER_ROUTES, outputOf, SHAPES } from './openapi.ts';

const number = (value: number): string => value.toLocaleString('en');

const INTRO = `# HTTP API and typed client

${GENERATED}

## From a Node program

\`\`\`js
import { connect } from 'carryover';
const memory = await connect(); // finds the running service, or starts it
const { block } = await memory.recall({ project: 'shop', query: 'Which database do we use?' });
const turns = [{ id: 1, role: 'user', text: 'We decided to use PostgreSQL for orders.' }];
await memory.record({ project: 'shop', id: 'chat-1', turns });
\`\`\`

Put \`block\` before the user's message. The client has one method for each route below, and throws a refusal as a
\`CarryoverError\` with \`status\` and \`code\`. \`createClient({ url, token })\` calls a service that you found yourself.

## Over HTTP

While the service runs, \`service.json\` in the data folder holds its \`url\` and \`token\`.

\`\`\`sh
curl "$URL/api/search" -H "Authorization: Bearer $TOKEN" --json '{"query": "database", "project": "shop"}'
\`\`\`

- Fields go in the query string for GET and DELETE, and in a JSON body otherwise. Times are ISO 8601.
- \`project\` is a name, an id or an absolute folder path, created on first use. \`folder\` is the caller's working folder,
  used while \`project_autodetect\` is on.
- An error is \`{"error": {"code", "message"}}\` with a fitting status. A write that succeeds is on disk.
- A body may have ${LIMITS.apiBodyBytes / 2 ** 20} MB and ${number(LIMITS.turnsPerRequest)} turns, a turn ${number(LIMITS.turnText)} characters, a fact ${number(LIMITS.factText)}, and a page ${number(LIMITS.page)} rows.
- A body must be UTF-8, with at most ${LIMITS.jsonDepth} levels of nesting and ${number(LIMITS.jsonValues)} values. Unknown fields are ignored, except in settings.

[openapi.json](openapi.json) has every field's type and meaning.

## Routes

Required fields are bold.`;

function fieldsOf({ path, input }: Route): string {
  const schema = inputOf(input);
  const names = Object.keys(schema.properties ?? {}).filter((name) => !path.split('/').includes(`:${name}`));
  return names.map((name) => (schema.required?.includes(name) ? `**${name}**` : name)).join(', ');
}

function replyOf(schema: Schema): string {
  const shape = schema.$ref?.split('/').at(-1);
  return shape ? `[${shape}](#${shape.toLowerCase()})` : Object.keys(schema.properties ?? {}).join(', ');
}

export function apiPage(): string {
  const rows = Object.entries<Route>(routes).map(([name, route]) => [
    `\`${route.method} ${route.path}\``,
    `\`${name}\``,
    route.summary,
    fieldsOf(route),
    replyOf(outputOf(route.output)),
  ]);
  const others = Object.entries(OTHER_ROUTES).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { summary }]) => [
      `\`${method.toUpperCase()} ${path}\``,
      '',
      summary,
      '',
      '',
    ]),
  );
  const shapes = Object.entries(SHAPES).map(([name, shape]) => {
    const fields = propertiesOf(outputOf(shape, true)).map(([key, field]) => [
      `\`${key}\``,
      typeOf(field),
      field.description ?? '',
    ]);
    return `### ${name}\n\n${markdownTable(['Field', 'Type', 'Meaning'], fields)}`;
  });
  return [
    INTRO,
    markdownTable(['Route', 'Method', 'Does', 'Fields', 'Reply'], [...rows, ...others]),
    '## Shapes',
    ...shapes,
  ].join('\n\n');
}
