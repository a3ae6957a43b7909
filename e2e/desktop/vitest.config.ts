import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['e2e/desktop/*.test.ts'],
    testTimeout: 180_000,
    hookTimeout: 60_000,
    fileParallelism: false,
    expect: { poll: { timeout: 60_000, interval: 200 } },
  },
});
