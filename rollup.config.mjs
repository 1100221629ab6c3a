import { rm } from 'node:fs/promises';
import path from 'node:path';
import typescript from '@rollup/plugin-typescript';
import { compactShaders } from './scripts/compact-shaders.js';

export default {
  input: ['src/index.ts', 'src/three/index.ts', 'src/r3f/index.ts', 'src/pixi/index.ts'],
  external: (id) => /^[@a-z]/.test(id) && !path.isAbsolute(id) && !id.startsWith('src/'),
  // A file for each module, so that a game's bundler can drop whole modules that it does not use.
  output: {
    dir: 'dist',
    format: 'es',
    sourcemap: true,
    preserveModules: true,
    preserveModulesRoot: 'src',
    // Lets a React server component render them.
    banner: ({ name }) => (name === 'r3f/index' ? "'use client';" : ''),
  },
  plugins: [
    { name: 'clean', buildStart: () => rm('dist', { recursive: true, force: true }) },
    compactShaders(),
    typescript({ tsconfig: 'tsconfig.build.json', include: '**/*.ts' }),
  ],
};
