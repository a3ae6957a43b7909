import { isUtf8 } from 'node:buffer';
import { Hono, type HonoRequest } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { type RouteName, routes } from '../../../shared/api/index.ts';
import type { Route } from '../../../shared/api/route.ts';
import { invalid } from '../../../shared/errors.ts';
import type { ChangeEvent } from '../../../shared/events.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { validate } from '../../../shared/validate.ts';
import { readBody } from '../body.ts';
import type { CoreLink } from '../core-link.ts';
import { mapJson } from '../json-spans.ts';

/** Many languages send null for a field that was not set. It counts only where the field gives it a meaning. */
function withoutUnset(body: object, input: z.ZodType): object {
  if (!(input instanceof z.ZodObject)) return body;
  const fields = new Map<string, z.ZodType>(Object.entries(input.shape));
  return Object.fromEntries(
    Object.entries(body).filter(
      ([name, value]) => value !== null || fields.get(name)?.safeParse(null).success,
    ),
  );
}

/** An empty value counts as not set. */
export function readQuery(request: HonoRequest): object {
  return Object.fromEntries(Object.entries(request.query()).filter(([, value]) => value !== ''));
}

async function readFields(request: HonoRequest, { method, input }: Route): Promise<object> {
  if (method === 'GET' || method === 'DELETE') return readQuery(request);
  const bytes = await readBody(request.raw, LIMITS.apiBodyBytes);
  if (!isUtf8(bytes))
    throw invalid('The body is not UTF-8. Encode it as UTF-8, or escape its characters as \\uXXXX.');
  // Parsing a very deep or wide value would stall the streams that this thread relays.
  mapJson(bytes, 0);
  const text = new TextDecoder().decode(bytes);
  try {
    const body: unknown = JSON.parse(text || '{}');
    if (typeof body === 'object' && body !== null && !Array.isArray(body)) return withoutUnset(body, input);
  } catch {
    // The parser's own message would quote the body.
  }
  throw invalid('The body must be a JSON object.');
}

/** Every route of the table, and the event stream. */
export function createApi(core: CoreLink): Hono {
  const api = new Hono();
  for (const [name, route] of Object.entries(routes) as [RouteName, Route][]) {
    api.on(route.method, route.path, async (context) => {
      const fields = { ...(await readFields(context.req, route)), ...context.req.param() };
      const output = await core.call(name, validate(route.input, fields) as never);
      return context.json(output as object, 200, { 'cache-control': 'no-store' });
    });
  }
  api.get('/api/events', (context) =>
    streamSSE(context, async (stream) => {
      const send = (event: ChangeEvent): void => void stream.writeSSE({ data: JSON.stringify(event) });
      const unsubscribe = core.onChange((topics) => send({ topics }));
      send({ topics: [] });
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      unsubscribe();
    }),
  );
  return api;
}
