import { defineConfig } from 'vitest/config';
import { findMoreRenderers } from './scripts/more-renderers.js';

const moreRenderers = findMoreRenderers();
const COMPUTED_REFERENCES =
  'tests/browser/{blur-picture,blur-precision,blur-color,afterimage-*,ghosts,point-streaks,pass-rules}.test.js';

function project(name, include, env = {}) {
  return {
    test: { name, include: [include], env, provide: { moreRenderers }, testTimeout: 120_000, hookTimeout: 120_000 },
  };
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: 'tests/support/global-setup.js',
    projects: [
      project('unit', 'tests/unit/**/*.test.js'),
      project('chrome', 'tests/{browser,visual,package}/**/*.test.js'),
      ...moreRenderers.map((name) => project(name, COMPUTED_REFERENCES, { RENDERER: name })),
    ],
  },
});
