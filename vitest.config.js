import { defineConfig } from 'vitest/config';
import { findMoreRenderers } from './scripts/more-renderers.js';

const moreRenderers = findMoreRenderers();
/** For the tests that name none. llvmpipe is two to three times as fast. */
const renderer = process.env.RENDERER ?? (moreRenderers.includes('llvmpipe') ? 'llvmpipe' : 'swiftshader');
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
      project('chrome', 'tests/{browser,visual,package}/**/*.test.js', { RENDERER: renderer }),
      ...(moreRenderers.includes('firefox') ? [project('firefox', COMPUTED_REFERENCES, { RENDERER: 'firefox' })] : []),
    ],
  },
});
