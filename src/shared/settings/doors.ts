import { z } from 'zod';

const notInterface = 'expected the address of one interface, such as 172.17.0.1';

export const doorSettings = {
  paused: z.boolean().default(false).describe('True stops the proxy and hooks from recording and injecting.'),
  project_autodetect: z.boolean().default(true).describe('False uses only projects that are named.'),
  docker_access: z
    .boolean()
    .default(false)
    .describe('True lets clients in Docker reach the keyed proxy routes, and nothing else.'),
  docker_address: z
    .ipv4(notInterface)
    .refine((address) => address !== '0.0.0.0', notInterface)
    .optional()
    .describe("Where `docker_access` listens. Unset, it is the address of Docker's bridge, docker0."),
};
