import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import typescript from '@rollup/plugin-typescript';

const RAW = '?raw';

/** Drops the comments and spaces that a game need not download. */
function compact(glsl) {
  const lines = glsl.split('\n').map((line) => line.replace(/\/\/.*/, '').trim());
  // In a directive, a space before a bracket has a meaning.
  const tight = lines.map((line) => (line.startsWith('#') ? line : line.replace(/ ?([,=*/<>?:{}|&]) ?/g, '$1')));
  return `${tight.filter(Boolean).join('\n')}\n`;
}

/** Inlines `shader?raw` imports. */
const shaders = {
  name: 'shaders',
  resolveId: (id, importer) => (id.endsWith(RAW) ? path.resolve(path.dirname(importer), id) : null),
  async load(id) {
    if (!id.endsWith(RAW)) return null;
    return `export default ${JSON.stringify(compact(await readFile(id.slice(0, -RAW.length), 'utf8')))};`;
  },
};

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
    shaders,
    typescript({ tsconfig: 'tsconfig.build.json', include: '**/*.ts' }),
  ],
};
