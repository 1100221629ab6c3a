import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { compactShaders } from './scripts/compact-shaders.js';

const source = (path) => fileURLToPath(new URL(`src/${path}`, import.meta.url));

// Serves and builds the demo and the benchmark, which import the package by name as a game does.
export default defineConfig({
  base: './',
  // The tests build their pages with this, so they run the shaders as the package ships them.
  plugins: [compactShaders()],
  resolve: {
    alias: [
      { find: /^zanzo$/, replacement: source('index.ts') },
      { find: /^zanzo\/(\w+)$/, replacement: source('$1/index.ts') },
    ],
  },
  build: { chunkSizeWarningLimit: 10_000 },
});
