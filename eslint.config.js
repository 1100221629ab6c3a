import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** What each folder of src may import, besides itself and the files at the top. docs/architecture.md draws it. */
const CORE = ['time', 'plan', 'scene', 'timers', 'gl', 'stages', 'twgl.js'];
const MAY_IMPORT = {
  time: [],
  plan: ['time'],
  scene: ['time'],
  timers: [],
  gl: ['timers', 'twgl.js'],
  stages: CORE,
  depth: CORE,
  'motion-blur': [...CORE, 'depth'],
  afterimage: [...CORE, 'depth'],
  streaks: [...CORE, 'depth'],
  three: ['time', 'plan', 'scene', 'timers', 'stages', 'depth', 'afterimage'],
  r3f: ['three'],
  pixi: [...CORE, 'motion-blur', 'afterimage'],
  canvas: [...CORE, 'motion-blur'],
};

function importsOf([folder, allowed]) {
  const refused = [...Object.keys(MAY_IMPORT), 'twgl.js'].filter((name) => name !== folder && !allowed.includes(name));
  if (!allowed.includes('gl')) refused.push('pass.js');
  const regex = `^(\\.\\./)*(${[...refused, 'index.js'].join('|')})(/|$)`;
  return {
    files: [`src/${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message: 'Imports point down only.' }] }] },
  };
}

export default defineConfig(
  globalIgnores(['**/dist/', 'test-output/', '.*/']),
  js.configs.recommended,
  {
    files: ['{src,demo,bench}/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // A pass's options are accessors made from a table, and are typed by merging an interface into its class.
      '@typescript-eslint/no-unsafe-declaration-merging': 'off',
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
    },
  },
  Object.entries(MAY_IMPORT).map(importsOf),
  { files: ['tests/**/*.ts'], extends: [typescript.configs.recommended] },
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  // Tests hold functions that run in the page, where `zanzo` and `kit` are globals.
  { files: ['tests/**'], languageOptions: { globals: { ...globals.browser, zanzo: 'readonly', kit: 'readonly' } } },
);
