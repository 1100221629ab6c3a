import { parseCircular, parseDependencyTree } from 'dpdm';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

test('there is no import cycle, types included', async () => {
  const tree = await parseDependencyTree('src/**/index.ts', { exclude: /node_modules|glsl/ });
  expect(Object.keys(tree)).toContain('src/plan/plan.ts');
  expect(parseCircular(tree)).toEqual([]);
});

/** The raw WebGL2 layer's modules among all that `entry` imports at run time, however indirectly. */
async function rawLayerUnder(entry) {
  const tree = await parseDependencyTree(entry, { exclude: /node_modules|glsl/, transform: true });
  const imports = Object.values(tree).flatMap((dependencies) => dependencies ?? []);
  return [...Object.keys(tree), ...imports.map(({ request }) => request)].filter((name) =>
    /^src\/gl\/|twgl/.test(name),
  );
}

test('nothing that zanzo/three or zanzo/r3f depends on is of gl/ or twgl.js', async () => {
  expect(await rawLayerUnder('src/{three,r3f}/index.ts')).toEqual([]);
  expect(await rawLayerUnder('src/index.ts')).toEqual(expect.arrayContaining(['src/gl/program.ts', 'twgl.js']));
});

test.each([
  ['src/plan/plan.ts', '../gl/program.js'],
  ['src/scene/transform.ts', 'three'],
  ['src/timers/frame-timer.ts', '../gl/program.js'],
  ['src/three/host.ts', '../gl/program.js'],
  ['src/three/host.ts', 'twgl.js'],
  ['src/time/order.ts', '../pass.js'],
  ['src/gl/state/draw-state.ts', '../../depth/mode.js'],
])('ESLint does not let %s import %s', async (filePath, source) => {
  const [{ messages }] = await new ESLint().lintText(`import '${source}';\n`, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(['no-restricted-imports']);
});
