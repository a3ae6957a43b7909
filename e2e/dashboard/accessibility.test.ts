import { AxeBuilder } from '@axe-core/playwright';
import { beforeAll, test } from 'vitest';
import { expect, setUpDashboard } from './dashboard.ts';
import { VIEWS } from './views.ts';

const dashboard = setUpDashboard();

beforeAll(async () => {
  const { client, settle } = dashboard.service;
  const { project } = await client.loadSample();
  await client.createConnection({ name: 'Cherry Studio', upstream: 'deepseek' });
  await client.backUp();
  await settle();
  await client.recall({ project: project.id, query: 'How long until a cart expires?', opening: true });
});

test.for([
  { colorScheme: 'light', locale: 'en-US', viewport: { width: 1280, height: 800 } },
  { colorScheme: 'dark', locale: 'zh-CN', viewport: { width: 680, height: 680 } },
] as const)(
  'axe finds no serious violation in any view: $colorScheme, $locale',
  { timeout: 600_000 },
  async (look) => {
    const page = await dashboard.open('overview', look);
    const found = [];
    for (const view of VIEWS) {
      await view.show(page, dashboard.service);
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
        .options({ resultTypes: ['violations'] })
        .analyze();
      for (const { id, nodes } of violations.filter(
        ({ impact }) => impact === 'serious' || impact === 'critical',
      )) {
        found.push(`${view.name}: ${id}: ${nodes.map(({ html }) => html.slice(0, 120)).join(' ')}`);
      }
    }
    expect(found).toEqual([]);
  },
);
