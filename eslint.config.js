import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['**/dist/', 'test-output/', '.*/']),
  js.configs.recommended,
  {
    files: ['{src,demo,bench}/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // A pass's options are accessors made from a table, and are typed by merging an interface into its class.
      '@typescript-eslint/no-unsafe-declaration-merging': 'off',
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
    },
  },
  { files: ['tests/**/*.ts'], extends: [typescript.configs.recommended] },
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  // Tests hold functions that run in the page, where `zanzo` and `kit` are globals.
  { files: ['tests/**'], languageOptions: { globals: { ...globals.browser, zanzo: 'readonly', kit: 'readonly' } } },
);
