import * as zanzo from 'zanzo';
import * as board from '../page/board.js';
import * as sources from '../page/sources.js';
import * as reference from '../reference.js';
import * as display from './display.js';

const MODULES = {
  zanzo: () => zanzo,
  'gl-matrix': () => import('gl-matrix'),
  mediabunny: () => import('mediabunny'),
  '@babylonjs/core/Maths/math.vector.js': () => import('@babylonjs/core/Maths/math.vector.js'),
};

const GAMES = {
  Phaser: () => import('./phaser.js'),
  'Babylon.js': () => import('./babylon.js'),
  PlayCanvas: () => import('./playcanvas.js'),
};

const AsyncFunction = (async () => {}).constructor;

/** Runs a snippet of the docs, with `given` as the reader's variables. Returns what it declares at its top level. */
function runSnippet(code, given = {}) {
  const body = code.replace(/^import (\{.*\}) from ('.*');/gm, 'const $1 = await load($2);');
  const declared = [...code.matchAll(/^(?:const|(?:async )?function) (\w+)/gm)].map(([, name]) => name);
  const run = new AsyncFunction('load', ...Object.keys(given), `'use strict'; ${body}; return { ${declared} };`);
  return run((name) => MODULES[name](), ...Object.values(given));
}

window.zanzo = zanzo;
window.kit = { ...board, ...sources, ...reference, ...display, GAMES, MODULES, runSnippet };
