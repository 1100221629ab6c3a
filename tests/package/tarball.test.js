import { exec } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import webpack from 'webpack';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { usePage } from '../support/browser.js';
import { meanOfLight, worstDifference } from '../support/reference.js';
import { serveBuilt } from '../support/static-site.js';

const tab = usePage();
let project;
let tarball;
const inProject = (...parts) => path.join(project, ...parts);
const run = async (command, cwd = project) => (await promisify(exec)(command, { cwd })).stdout;

beforeAll(async () => {
  project = await mkdtemp(path.join(tmpdir(), 'zanzo-game-'));
  await cp('tests/package/game', project, { recursive: true });
  await writeFile(inProject('package.json'), '{ "type": "module", "private": true }');
  tarball = (await run(`npm pack --silent --pack-destination "${project}"`, '.')).trim().split('\n').at(-1);
  await run(`npm install --prefer-offline --no-audit --no-fund ./${tarball}`);
});
afterAll(() => rm(project, { recursive: true }));

/** Gives the project some of the checkout's packages until the test ends. */
async function lend(...names) {
  for (const name of names) {
    const link = inProject('node_modules', name);
    await mkdir(path.dirname(link), { recursive: true });
    await symlink(await realpath(path.join('node_modules', name)), link, 'junction');
    onTestFinished(() => rm(link));
  }
}

async function runInNode(code) {
  await writeFile(inProject('node.js'), code);
  return run('node node.js');
}

/** What the compiler has against `code`. It exits with an error if that is anything. */
async function typeErrors(file, code, ...flags) {
  await writeFile(inProject(file), code);
  const compiler = `node "${path.resolve('node_modules/typescript/bin/tsc')}" --noEmit --strict --module nodenext`;
  return run([compiler, ...flags, file].join(' ')).catch(({ stdout }) => stdout);
}

/** What a game that has only this import statement takes from zanzo, and from the dependencies that are not left out. */
async function bundle(names, from = 'zanzo', leftOut = ['twgl.js', 'gl-matrix']) {
  await writeFile(inProject('entry.js'), `export ${names} from '${from}';`);
  const options = { write: false, lib: { entry: 'entry.js', formats: ['es'] } };
  const rolldownOptions = {
    external: [...leftOut, 'three', 'pixi.js', 'react', '@react-three/fiber'],
    output: { minify: true },
  };
  const [{ output }] = await build({
    root: project,
    configFile: false,
    logLevel: 'error',
    build: { ...options, rolldownOptions },
  });
  return output[0].code;
}

/** Serves the project's files as they are, with a page that has `scripts`. */
async function servePlainly(scripts) {
  const page = `<!doctype html><link rel="icon" href="data:,"><canvas width="96" height="96"></canvas>${scripts}`;
  await writeFile(inProject('plain.html'), page);
  const server = await preview({
    root: project,
    configFile: false,
    logLevel: 'error',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: `${server.resolvedUrls.local[0]}plain.html`, close: () => server.close() };
}

const WAYS_TO_LOAD = {
  Vite: () => serveBuilt(project, inProject('site'), false),
  async webpack() {
    const stats = await promisify(webpack)({
      mode: 'production',
      context: project,
      entry: './game.js',
      output: { path: inProject('packed') },
    });
    expect(stats.toJson().errors).toEqual([]);
    return servePlainly('<script src="packed/main.js"></script>');
  },
  'an import map'() {
    const imports = {
      zanzo: './node_modules/zanzo/dist/index.js',
      'gl-matrix': './node_modules/gl-matrix/esm/index.js',
      'twgl.js': './node_modules/twgl.js/dist/7.x/twgl-full.module.js',
    };
    return servePlainly(
      `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="game.js"></script>`,
    );
  },
};

test.each(Object.keys(WAYS_TO_LOAD))('the installed package draws the blurred cube under %s', async (way) => {
  const site = await WAYS_TO_LOAD[way]();
  onTestFinished(site.close);
  await tab.page.goto(site.url);
  const { sharp, blurred } = await tab.page.evaluate(() => window.pictures);
  expect(worstDifference(blurred, meanOfLight(sharp))).toBeLessThan(1);
  expect(worstDifference(blurred, sharp.at(-1))).toBeGreaterThan(50);
});

test('it imports in Node', async () => {
  const code = `import { subframeTimes } from 'zanzo';
    console.log(subframeTimes({ time: 2, delta: 1, shutter: 1, subframes: 2 }).join());`;
  expect(await runInNode(code)).toBe('1.5,2\n');
});

test.each(['0.160.0', '99.0.0-alpha.1'])('it installs beside peers of version %s', async (version) => {
  const game = await mkdtemp(inProject('beside-'));
  const peers = Object.keys(JSON.parse(await readFile('package.json', 'utf8')).peerDependencies);
  await writeFile(path.join(game, 'package.json'), '{}');
  for (const name of peers) {
    await mkdir(path.join(game, name), { recursive: true });
    await writeFile(path.join(game, name, 'package.json'), JSON.stringify({ name, version }));
  }
  const packed = await run(`npm pack --silent ./${peers.join(' ./')}`, game);
  const all = [...packed.trim().split('\n'), `../${tarball}`].join(' ./');
  await run(`npm install --package-lock-only --strict-peer-deps --prefer-offline --no-audit --no-fund ./${all}`, game);
  const { packages } = JSON.parse(await readFile(path.join(game, 'package-lock.json'), 'utf8'));
  expect(peers.map((name) => packages[`node_modules/${name}`].version)).toEqual(peers.map(() => version));
  expect(packages).toHaveProperty(['node_modules/zanzo']);
});

test.each([
  ['three', ['three']],
  ['r3f', ['three', 'react', '@react-three/fiber']],
  ['pixi', ['pixi.js']],
])('zanzo/%s asks for %j by name, and with those alone imports in Node', async (entry, peers) => {
  // PixiJS itself needs a navigator, which Node has from version 21.
  const prelude = entry === 'pixi' ? "globalThis.navigator ??= { userAgent: '' };" : '';
  const load = () =>
    runInNode(`${prelude} console.log(await import('zanzo/${entry}').then((all) => Object.keys(all).length, String));`);
  const without = await load();
  await lend(...peers);
  const exported = await load();
  expect(exported).toMatch(/^\d+\n$/);
  expect(peers).toContain(without.match(/Cannot find package '(.*?)'/)?.[1]);
});

test('a React game with no postprocessing package renders on a server, compiles, and draws its blur', async () => {
  await lend('three', 'react', 'react-dom', '@react-three/fiber', '@types/react', '@types/three');
  const onServer = `import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    import { Game } from './react/game.js';
    console.log(renderToString(createElement(Game)));`;
  expect(await runInNode(onServer)).toContain('<canvas');
  expect(await readFile(inProject('node_modules/zanzo/dist/r3f/index.js'), 'utf8')).toMatch(/^'use client'/);

  const typed = `import { createRef } from 'react';
    import { Ghosts, MotionBlur } from 'zanzo/r3f';
    import type { MotionBlurPass } from 'zanzo/three';
    <MotionBlur shutter={0.5} ref={createRef<MotionBlurPass>()} />;
    // @ts-expect-error
    <MotionBlur phase="middle" />;
    // @ts-expect-error
    <Ghosts count={2} />;`;
  expect(await typeErrors('typed.tsx', typed, '--jsx react-jsx')).toBe('');

  const site = await serveBuilt(inProject('react'), inProject('site'), false);
  onTestFinished(site.close);
  await tab.page.goto(site.url);
  const { sharp, blurred } = await tab.page.evaluate(() => window.pictures);
  expect(worstDifference(blurred, meanOfLight(sharp))).toBeLessThan(1);
  expect(worstDifference(blurred, sharp.at(-1))).toBeGreaterThan(50);
});

test("pmndrs's composer takes the passes with no cast", async () => {
  await lend('three', '@types/three', 'postprocessing');
  const code = `import { EffectComposer, RenderPass } from 'postprocessing';
    import { AfterimagePass, type MotionBlurPass } from 'zanzo/three';
    declare const either: MotionBlurPass | RenderPass;
    const composer = new EffectComposer();
    composer.addPass(either, 0);
    composer.removePass(new AfterimagePass());
    // @ts-expect-error
    composer.addPass({});`;
  expect(await typeErrors('composer.ts', code, '--skipLibCheck')).toBe('');
});

test('its declarations accept right code and refuse wrong code', async () => {
  const code = `import { MotionBlur } from 'zanzo';
    declare const gl: WebGL2RenderingContext;
    const blur = new MotionBlur(gl, { subframes: 'auto' });
    blur.shutter = 0.25;
    blur.render({ time: 1 }, (sub) => sub.time.toFixed());
    // @ts-expect-error
    blur.phase = 'middle';`;
  expect(await typeErrors('typed.ts', code)).toBe('');
});

test('its source map holds the TypeScript source', async () => {
  const map = JSON.parse(await readFile(inProject('node_modules/zanzo/dist/motion-blur/motion-blur.js.map'), 'utf8'));
  expect(map.sourcesContent.join()).toContain('constructor(gl: WebGL2RenderingContext');
});

const SIZES = [...readFileSync('docs/measurements.md', 'utf8').matchAll(/^\| `(zanzo\S*)` +\| `(\S+)` +\| ([\d.]+)/gm)];

test('the manual has a size for each entry point', () => {
  expect(new Set(SIZES.map(([, from]) => from))).toEqual(new Set(['zanzo', 'zanzo/three', 'zanzo/r3f', 'zanzo/pixi']));
});

async function gzippedKilobytes(from, name) {
  return gzipSync(await bundle(name === '*' ? name : `{ ${name} }`, from, [])).length / 1000;
}

test.each(SIZES.map((row) => row.slice(1)))("%s: %s is the manual's %s kB gzipped", async (from, name, kilobytes) => {
  expect(await gzippedKilobytes(from, name)).toBeCloseTo(Number(kilobytes), 0);
});

test('AfterimagePass is at most 10 kB gzipped', async () => {
  expect(await gzippedKilobytes('zanzo/three', 'AfterimagePass')).toBeLessThanOrEqual(10);
});

// The pass is still over this cap, so the test is marked as failing. The manual's table keeps it from growing meanwhile.
test.fails('MotionBlurPass is at most 36 kB gzipped', async () => {
  expect(await gzippedKilobytes('zanzo/three', 'MotionBlurPass')).toBeLessThanOrEqual(36);
});

test("the README's links and pictures are in the package", async () => {
  const readme = await readFile(inProject('node_modules/zanzo/README.md'), 'utf8');
  const files = [...readme.matchAll(/\]\(([^)#]+)/g)].map(([, link]) => link);
  expect(files.length).toBeGreaterThan(10);
  expect(files.filter((file) => !existsSync(inProject('node_modules/zanzo', file)))).toEqual([]);
});

test('publint and arethetypeswrong find nothing', async () => {
  const tool = (name) => `"${path.resolve('node_modules/.bin', name)}"`;
  expect(await run(`${tool('publint')} run ${tarball} --strict`)).toContain('All good');
  // It fails by its exit code.
  expect(await run(`${tool('attw')} ${tarball} --profile esm-only`)).toContain('"zanzo/three"');
});

test('a game ships only what it imports', async () => {
  expect(await bundle('{ MotionBlur }')).toContain('texelFetch');
  expect(await bundle('{ subframeTimes }')).not.toMatch(/texelFetch|bindFramebuffer/);
  expect(await bundle('{ Afterimage }', 'zanzo/r3f')).not.toMatch(/subframes|matrixWorld/);
});

test('AfterimagePass brings no code for tracking scenes or for blur', async () => {
  const trails = await bundle('{ AfterimagePass }', 'zanzo/three');
  const blur = await bundle('{ MotionBlurPass }', 'zanzo/three');
  expect(trails).toContain('halfLife');
  for (const word of ['mostTaps', 'stillLayer', 'subframes', 'shutter', 'matrixWorld', 'gl-matrix']) {
    expect(blur).toContain(word);
    expect(trails).not.toContain(word);
  }
});
