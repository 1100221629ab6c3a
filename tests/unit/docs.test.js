import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (file) => readFileSync(file, 'utf8');

/** What the tool prints, whether or not it fails. */
async function output(script, ...args) {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [script, ...args]).catch((error) => error);
  return stdout + stderr;
}

test('every snippet compiles against the types', async () => {
  const folder = 'test-output/snippets';
  await mkdir(folder, { recursive: true });
  let count = 0;
  for (const page of PAGES) {
    for (const [, jsx, code] of read(page).matchAll(/```[jt]s(x?)\n(.*?)```/gs)) {
      // The browser has a global of this name, so the game's cannot be declared with the others.
      const blur = code.includes('const blur =') ? '' : "declare const blur: import('zanzo').MotionBlur;";
      await writeFile(`${folder}/${path.basename(page)}-${count++}.ts${jsx}`, `${code}\n${blur}\nexport {};`);
    }
  }
  const include = ['*.ts', '*.tsx', '../../tests/support/snippet-globals.d.ts'];
  await writeFile(
    `${folder}/tsconfig.json`,
    JSON.stringify({ extends: '../../tsconfig.json', compilerOptions: { noImplicitAny: false }, include }),
  );
  expect(count).toBeGreaterThan(20);
  expect(await output('node_modules/typescript/bin/tsc', '--noEmit', '--project', folder)).toBe('');
});

test('every link leads to a file, and to a heading in it', () => {
  const anchorsOf = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\(([^)#:]*)#?([^)]*)\)/g)]
      .filter(([, link, anchor]) => {
        const file = link ? path.join(path.dirname(page), link) : page;
        return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
      })
      .map(([text]) => `${page}: ${text}`),
  );
  expect(broken).toEqual([]);
});

test('the API reference is what `npm run docs` makes', async () => {
  expect(await output('node_modules/typedoc/bin/typedoc', '--out', 'test-output/api')).toBe('');
  for (const file of readdirSync('test-output/api', { recursive: true }).filter((name) => name.endsWith('.md'))) {
    expect(read(`docs/api/${file}`) === read(`test-output/api/${file}`), file).toBe(true);
  }
});
