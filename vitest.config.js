import { defineConfig } from 'vitest/config';

const slow = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['tests/unit/**/*.test.js'] } },
      {
        test: {
          name: 'browser',
          include: ['tests/{browser,visual,package}/**/*.test.js'],
          globalSetup: 'tests/support/global-setup.js',
          ...slow,
        },
      },
    ],
  },
});
