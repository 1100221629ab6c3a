// Makes the shaders of glsl/ small for the download. They are joined into programs at run time, so a name that a file
// declares at its top level gets the same short name in every file. The names that a program shares with TypeScript,
// with an engine or with a game stay as they are.

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const RAW = '?raw';
const ROOT = path.resolve(import.meta.dirname, '..');
const TYPE = /^(void|bool|u?int|float|[biu]?vec[234]|mat[234](x[234])?|[iu]?sampler\w+)$/;
/** A directive with its line break, a word or number, or any other character. */
const TOKEN = /#.*\n|\w+|\S/g;
/** A name, but not a field, a swizzle or the letters of a number. */
const NAME = /(?<![\w.])[A-Za-z_]\w*/g;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

const namesIn = (text) => text.match(NAME) ?? [];
const withoutComments = (glsl) => `${glsl.replace(/\/\/.*/g, '')}\n`;

function shadersIn(folder) {
  const files = readdirSync(path.join(ROOT, folder), { recursive: true }).filter((file) =>
    /\.(glsl|vert|frag)$/.test(file),
  );
  return files.sort().map((file) => readFileSync(path.join(ROOT, folder, file), 'utf8'));
}

/** Splits a file into what stands at its top level. Each part has its text and the names that it declares. */
function partsOf(glsl) {
  const parts = [];
  let [start, depth, declared, listDepth, previous] = [0, 0, [], -1, ''];
  for (const { 0: token, index } of glsl.matchAll(TOKEN)) {
    const follows = TYPE.test(previous) || (previous === ',' && depth === listDepth);
    if (follows && /^[a-z]/i.test(token) && !TYPE.test(token) && !/^(in|out|inout|const)$/.test(token)) {
      declared.push(token);
      listDepth = depth;
    }
    if ('([{'.includes(token)) depth++;
    if (')]}'.includes(token)) depth--;
    if (token === ';' || depth < listDepth) listDepth = -1;
    if (token[0] !== '#') previous = token;
    if (depth > 0 || !(token === ';' || token === '}')) continue;
    parts.push({ text: glsl.slice(start, index + 1), declared, isFunction: token === '}' });
    [start, declared] = [index + 1, []];
  }
  return [...parts, { text: glsl.slice(start), declared, isFunction: false }];
}

const topLevelOf = ({ declared, isFunction }) => (isFunction ? declared.slice(0, 1) : declared);

/** The short name of each top-level name. One that must stay is its own. */
function shortNamesOf(shaders, outsideNames) {
  const names = new Map(['main', ...outsideNames].map((name) => [name, name]));
  const parts = shaders.flatMap((glsl) => partsOf(withoutComments(glsl)));
  for (const { text, declared, isFunction } of parts) {
    // An engine's chunk may use any name that it finds around it.
    const isShared = isFunction ? /{[^]*#include/.test(text) : /\b(uniform|in|out)\b/.test(text);
    const inDirectives = namesIn(text.match(/#.*/g)?.join(' ') ?? '');
    for (const name of [...(isShared ? declared : []), ...inDirectives]) names.set(name, name);
  }
  let count = 0;
  for (const name of parts.flatMap(topLevelOf)) {
    if (!names.has(name)) names.set(name, LETTERS[Math.floor(count / 26)].toUpperCase() + LETTERS[count++ % 26]);
  }
  return names;
}

function rename(glsl, topLevel) {
  const renamed = partsOf(glsl).map(({ text, declared }) => {
    const used = new Set(namesIn(text));
    const free = [...LETTERS].filter((letter) => !used.has(letter));
    const locals = [...new Set(declared)].filter((name) => name.length > 1 && !topLevel.has(name));
    return text.replace(NAME, (name) => topLevel.get(name) ?? free[locals.indexOf(name)] ?? name);
  });
  return renamed.join('');
}

function withoutSpaces(glsl) {
  const tight = (code) =>
    code
      .replace(/\s+/g, ' ')
      .replace(/(?<=\w) (?=\W)|(?<=\W) (?=\w)|(?<![\w+-]) | (?![\w+-])/g, '')
      .replace(/\b0\.(?=\d)/g, '.')
      .replace(/\.0\b/g, (zero, at, all) => (/\d/.test(all[at - 1]) ? '.' : '0.'))
      .trim();
  // A directive needs a line of its own, and a space before a bracket has a meaning in it.
  const lines = glsl.split(/(#.*)/).map((code) => (code[0] === '#' ? code.trim() : tight(code)));
  return `${lines.filter(Boolean).join('\n')}\n`;
}

/** Returns a function that compacts any one of `shaders` and `chunks`. Chunks go into a game's shaders, and keep all their names. */
export function compactorFor(shaders, chunks) {
  const topLevel = shortNamesOf(
    shaders,
    chunks.flatMap((glsl) => partsOf(withoutComments(glsl)).flatMap(topLevelOf)),
  );
  return (glsl) =>
    withoutSpaces(chunks.includes(glsl) ? withoutComments(glsl) : rename(withoutComments(glsl), topLevel));
}

/** A plugin for Rollup and Vite, which inlines the `?raw` imports of glsl/. */
export function compactShaders() {
  let compact;
  return {
    name: 'compact-shaders',
    enforce: 'pre',
    apply: 'build',
    buildStart() {
      compact = compactorFor(shadersIn('glsl'), shadersIn('glsl/chunks'));
    },
    resolveId: (id, importer) => (id.endsWith(RAW) && id[0] === '.' ? path.resolve(path.dirname(importer), id) : null),
    load(id) {
      if (!id.endsWith(RAW) || !path.normalize(id).startsWith(path.join(ROOT, 'glsl'))) return null;
      return `export default ${JSON.stringify(compact(readFileSync(id.slice(0, -RAW.length), 'utf8')))};`;
    },
  };
}
