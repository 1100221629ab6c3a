import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const source = (path) => fileURLToPath(new URL(`src/${path}`, import.meta.url));

// Serves and builds the demo and the benchmark, which import the package by name as a game does.
export default defineConfig({
  base: './',
  resolve: {
    alias: [
      { find: /^zanzo$/, replacement: source('index.ts') },
      { find: /^zanzo\/(\w+)$/, replacement: source('$1/index.ts') },
    ],
  },
  build: { chunkSizeWarningLimit: 10_000 },
});
