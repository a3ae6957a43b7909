import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { asRefusal, CarryoverError } from '../../shared/errors.ts';
import { createFileRoutes } from './api/files.ts';
import { createApi } from './api/mount.ts';
import type { DoorOptions } from './doors.ts';
import { hasToken, isOwnHost, isOwnOrigin } from './guard.ts';
import { createMcpDoor } from './mcp/http.ts';

export interface AppOptions extends DoorOptions {
  /** The folder of the built dashboard. */
  dashboard: string;
  stop(): void;
}

const pageHeaders = secureHeaders({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    imgSrc: ["'self'", 'data:'],
    styleSrc: ["'self'", "'unsafe-inline'"],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});

/** Everything but the proxy: the API, MCP and the dashboard's files. */
export function createApp(options: AppOptions): Hono {
  const { core, port, token, dashboard, stop } = options;
  const requireToken: MiddlewareHandler = (context, next) => {
    if (!hasToken(context.req.header('authorization'), token)) {
      throw new CarryoverError(
        401,
        'unauthorized',
        'Send the token in service.json as "Authorization: Bearer <token>".',
      );
    }
    return next();
  };
  const mcp = createMcpDoor(options);

  const app = new Hono();
  app.use((context, next) => {
    if (!isOwnHost(context.req.header('host'), port))
      throw new CarryoverError(403, 'foreign_host', `Call 127.0.0.1:${port}.`);
    if (!isOwnOrigin(context.req.header('origin'), port))
      throw new CarryoverError(403, 'foreign_origin', 'Other pages may not call Carryover.');
    return next();
  });
  app.use('/api/*', requireToken);
  app.all('/mcp', requireToken, (context) => mcp(context.req.raw));
  app.route('/', createApi(core));
  app.route('/', createFileRoutes(options));
  app.post('/api/stop', (context) => {
    setImmediate(stop);
    return context.json({});
  });
  app.get('*', pageHeaders, serveStatic({ root: dashboard }));
  app.notFound(({ req }) => {
    const message = `There is no route ${req.method} ${req.path}. Check the method and the path against docs/api.md.`;
    throw new CarryoverError(404, 'not_found', message);
  });
  app.onError((error) => {
    const { status, code, message } = asRefusal(error);
    const headers = status === 401 ? { 'www-authenticate': 'Bearer' } : undefined;
    return Response.json({ error: { code, message } }, { status, headers });
  });
  return app;
}
