import type { Scene } from '../app/scene.js';

interface Entry {
  readonly group: 'Motion blur' | 'Trails' | 'Depth' | 'Engines';
  readonly title: string;
  readonly line: string;
  readonly load: () => Promise<{ scene: Scene }>;
}

/** Every scene, by its name in the URL, which is also that of its golden image. */
export const CATALOGUE: Readonly<Record<string, Entry>> = {
  cube: {
    group: 'Motion blur',
    title: 'Spinning cube',
    line: 'Blur as a film camera records it',
    load: () => import('./cube.js'),
  },
  'in-betweens': {
    group: 'Motion blur',
    title: 'In-betweens',
    line: 'Four draws that look like dozens',
    load: () => import('./in-betweens.js'),
  },
  game: {
    group: 'Motion blur',
    title: 'Juggling game',
    line: 'A fixed time step, and a time budget',
    load: () => import('./game.js'),
  },
  stars: {
    group: 'Motion blur',
    title: 'Star streaks',
    line: 'Thousands of particles in one draw',
    load: () => import('./stars.js'),
  },
  propeller: {
    group: 'Motion blur',
    title: 'Baked propeller',
    line: 'Blur it once, then draw a sprite',
    load: () => import('./propeller.js'),
  },
  trails: {
    group: 'Trails',
    title: 'Afterimage',
    line: 'A fading trail behind whatever moves',
    load: () => import('./trails.js'),
  },
  'quad-trick': {
    group: 'Trails',
    title: 'The quad trick',
    line: 'Why the usual trail never quite fades',
    load: () => import('./quad-trick.js'),
  },
  ghosts: {
    group: 'Trails',
    title: 'Dash ghosts',
    line: 'Distinct copies of one runner',
    load: () => import('./ghosts.js'),
  },
  'z-fighting': {
    group: 'Depth',
    title: 'Z-fighting',
    line: 'Reversed Z and bias stop the flicker',
    load: () => import('./z-fighting.js'),
  },
  glass: {
    group: 'Depth',
    title: 'Crossing glass',
    line: 'Transparency without sorting',
    load: () => import('./glass.js'),
  },
  three: {
    group: 'Engines',
    title: 'three.js',
    line: 'One pass in place of RenderPass',
    load: () => import('./three.js'),
  },
  r3f: {
    group: 'Engines',
    title: 'React Three Fiber',
    line: 'One component in your Canvas',
    load: () => import('./r3f.js'),
  },
  pixi: {
    group: 'Engines',
    title: 'PixiJS',
    line: 'A dash with ghosts, trails and blur',
    load: () => import('./pixi.js'),
  },
};
