import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import typescript from '@rollup/plugin-typescript';

const RAW = '?raw';

/** Inlines `shader?raw` imports, without the comments and indentation that a game need not download. */
const shaders = {
  name: 'shaders',
  resolveId: (id, importer) => (id.endsWith(RAW) ? path.resolve(path.dirname(importer), id) : null),
  async load(id) {
    if (!id.endsWith(RAW)) return null;
    const source = await readFile(id.slice(0, -RAW.length), 'utf8');
    const lines = source.split('\n').map((line) => line.replace(/\/\/.*/, '').trim());
    return `export default ${JSON.stringify(`${lines.filter(Boolean).join('\n')}\n`)};`;
  },
};

export default {
  input: { index: 'src/index.ts', three: 'src/three/index.ts' },
  external: ['twgl.js', 'gl-matrix', 'three'],
  output: { dir: 'dist', format: 'es', sourcemap: true, chunkFileNames: 'core.js' },
  plugins: [
    { name: 'clean', buildStart: () => rm('dist', { recursive: true, force: true }) },
    shaders,
    typescript({ tsconfig: 'tsconfig.build.json', include: '**/*.ts' }),
  ],
};
