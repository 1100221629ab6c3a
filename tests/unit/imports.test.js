import { parseCircular, parseDependencyTree } from 'dpdm';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

test('there is no import cycle, types included', async () => {
  const tree = await parseDependencyTree('src/**/index.ts', { exclude: /node_modules|glsl/ });
  expect(Object.keys(tree)).toContain('src/plan/plan.ts');
  expect(parseCircular(tree)).toEqual([]);
});

test.each([
  ['src/plan/plan.ts', '../gl/program.js'],
  ['src/scene/transform.ts', 'three'],
  ['src/time/order.ts', '../pass.js'],
  ['src/gl/state/draw-state.ts', '../../depth/mode.js'],
])('ESLint does not let %s import %s', async (filePath, source) => {
  const [{ messages }] = await new ESLint().lintText(`import '${source}';\n`, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(['no-restricted-imports']);
});
