import { z } from 'zod';
import { settings } from '../settings/index.ts';
import { fact } from './facts.ts';
import { instant, nothing, plainText, projectChoice, route } from './route.ts';
import { session } from './sessions.ts';

const serviceStatus = z.object({
  backlog: z.number().describe('Background work due now, model loading included.'),
  search: z.enum(['hybrid', 'keyword']),
  paused: z.boolean(),
  review: z.number().describe('Pending facts and open conflicts.'),
  problems: z.array(z.object({ area: z.string(), message: z.string() })),
  home: z.string(),
});

const settingsReply = z.object({
  settings: settings.describe('Keys (`*_api_key`) are never returned.'),
  keysSet: z.array(z.string()).describe('The key settings that have a value.'),
});

const settingValue = z.union([plainText, z.number(), z.boolean(), z.array(plainText), z.null()], {
  error: 'expected a text, a number, true, false, a list of texts or null',
});

export const serviceRoutes = {
  status: route('GET /api/status', 'Read the state of the service', nothing, serviceStatus),
  getSettings: route('GET /api/settings', 'Read the settings', nothing, settingsReply),
  changeSettings: route(
    'PATCH /api/settings',
    'Change settings; null returns one to its default',
    z.partialRecord(settings.keyof(), settingValue),
    settingsReply,
  ),
  digest: route(
    'GET /api/digest',
    'List what was learned or changed today, or since a date',
    z.object({ ...projectChoice, since: instant.optional() }),
    z.object({ facts: z.array(fact), total: z.number(), sessions: z.array(session) }),
  ),
};

export type ServiceStatus = z.infer<typeof serviceStatus>;
