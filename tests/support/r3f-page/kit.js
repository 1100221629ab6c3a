import { refresh } from './refresh.js';
import { Environment, Hud, Instance, Instances, OrbitControls, PerspectiveCamera, View } from '@react-three/drei';
import * as fiber from '@react-three/fiber';
import { Bloom, DepthOfField, EffectComposer, N8AO, Vignette } from '@react-three/postprocessing';
import * as pmndrs from 'postprocessing';
import * as React from 'react';
import { createRoot } from 'react-dom/client';
import * as THREE from 'three';
import * as components from 'zanzo/r3f';
import * as passes from 'zanzo/three';
import { nextFrame, watch } from '../page/inspect.js';
import * as reference from '../reference.js';

const { act, createElement: h } = React;
const DELTA = 1 / 60;
/** It sees 8 units from bottom to top at z = 0, so a unit is 9 pixels. */
const LENS = { fov: 2 * THREE.MathUtils.radToDeg(Math.atan(0.4)), near: 0.5, far: 100, position: [0, 0, 10] };
const open = [];

class Boundary extends React.Component {
  state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  render() {
    return this.state.failed ? null : this.props.children;
  }
}

/** A flat square, two units wide. */
const Square = ({ color = 'white', ...props }) =>
  h('mesh', props, h('planeGeometry', { args: [2, 2] }), h('meshBasicMaterial', { color, toneMapped: false }));

/** A lit box named hero, in front of a wall. */
const Level = () => [
  h('color', { key: 0, attach: 'background', args: ['#203040'] }),
  h('directionalLight', { key: 1, position: [3, 4, 8], intensity: 3 }),
  h(
    'mesh',
    { key: 2, position: [0, -1, -1.5] },
    h('boxGeometry', { args: [9, 3, 1] }),
    h('meshLambertMaterial', { color: '#307050' }),
  ),
  h(
    'mesh',
    { key: 3, name: 'hero', rotation: [0.3, 0.4, 0] },
    h('boxGeometry', { args: [2, 2, 2] }),
    h('meshStandardMaterial', { color: '#ffb060' }),
  ),
];

/** Mounts a `<Canvas>` of 128×72 under StrictMode. Its frames are a 60th of a second, however long they take. */
async function mount(children, props = {}) {
  const box = document.body.appendChild(document.createElement('div'));
  box.style.cssText = 'width: 128px; height: 72px';
  const game = { errors: [], renders: 0, frames: 0 };
  const root = createRoot(box, { onCaughtError: ({ code, message }) => game.errors.push({ code, message }) });
  let get;
  let time = 0;
  function onCreated(state) {
    ({ get } = state);
    state.clock.getDelta = () => (game.frames++, DELTA);
    state.scene.onBeforeRender = () => game.renders++;
  }
  async function inAct(action) {
    window.IS_REACT_ACT_ENVIRONMENT = true;
    await act(async () => action());
    window.IS_REACT_ACT_ENVIRONMENT = false;
  }
  Object.assign(game, {
    box,
    act: inAct,
    state: () => get(),
    find: (name) => get().scene.getObjectByName(name),
    render(children) {
      const all = {
        frameloop: 'never',
        dpr: 1,
        camera: LENS,
        gl: { preserveDrawingBuffer: true },
        onCreated,
        ...props,
      };
      return inAct(() => root.render(h(React.StrictMode, null, h(Boundary, null, h(fiber.Canvas, all, ...children)))));
    },
    async until(condition) {
      while (!condition()) await inAct(nextFrame);
    },
    async afterFrames(count) {
      for (const end = game.frames + count; game.frames < end;) await nextFrame();
    },
    /** Waits until the loop of `frameloop="demand"` has stopped, and returns how many frames it drew. */
    async idle() {
      const before = game.frames;
      for (let still = 0, last = before; still < 3 && last < before + 200; last = game.frames) {
        await nextFrame();
        still = game.frames === last ? still + 1 : 0;
      }
      return game.frames - before;
    },
    frame() {
      game.renders = 0;
      get().advance((time += DELTA));
    },
    /** A frame for each of the hero's places, and the last picture. */
    play(...places) {
      for (const x of places) game.frame((game.find('hero').position.x = x));
      return game.read();
    },
    read() {
      const gl = get().gl.getContext();
      const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
      gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return [...pixels];
    },
    /** The red of the middle row, `x` units from the middle. */
    redAt: (x) => game.read()[4 * (36 * 128 + 64 + 9 * x)],
    async close() {
      const gl = get?.().gl.getContext();
      const error = gl && !gl.isContextLost() ? gl.getError() : 0;
      await inAct(() => root.unmount());
      box.remove();
      return error ? [error] : [];
    },
  });
  open.push(game);
  await game.render(children);
  await game.until(() => get || game.errors.length > 0);
  return game;
}

/** The reference for blur in a composer: the plain mean of `count` renders, after `pose` of 1 / count to 1. */
class MeanPass extends pmndrs.RenderPass {
  #sample = new THREE.WebGLRenderTarget(128, 72, { type: THREE.HalfFloatType, samples: 4 });
  #sum = new THREE.WebGLRenderTarget(128, 72, { type: THREE.HalfFloatType });

  constructor(scene, camera, count, pose) {
    super(scene, camera);
    Object.assign(this, { count, pose });
  }

  render(renderer, input) {
    const { scene, camera, count } = this;
    const copy = (from, to, weight, blendDst) => {
      const material = new THREE.MeshBasicMaterial({
        map: from.texture,
        depthTest: false,
        blending: THREE.CustomBlending,
      });
      Object.assign(material, { blendSrc: THREE.ConstantAlphaFactor, blendAlpha: weight, blendDst });
      renderer.setRenderTarget(to);
      renderer.autoClear = false;
      renderer.render(
        new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material),
        new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1),
      );
      renderer.autoClear = true;
    };
    for (let index = 1; index <= count; index++) {
      this.pose(index / count);
      renderer.setRenderTarget(this.#sample);
      renderer.render(scene, camera);
      copy(this.#sample, this.#sum, 1 / index, THREE.OneMinusConstantAlphaFactor);
    }
    // For the depth.
    super.render(renderer, input);
    copy(this.#sum, input, 1, THREE.ZeroFactor);
  }
}

window.zanzo = { ...passes, ...components };
window.kit = {
  ...reference,
  ...{ Environment, Hud, Instance, Instances, OrbitControls, PerspectiveCamera, View },
  ...{ Bloom, DepthOfField, EffectComposer, N8AO, Vignette },
  ...{ React, THREE, fiber, h, refresh },
  ...{ LENS, Level, MeanPass, Square, mount, watch },
  /** Effects where a game would put them: straight in the canvas, or in a composer with another effect after them. */
  placed: (host, ...effects) =>
    host === 'canvas'
      ? h(React.Fragment, null, ...effects)
      : h(EffectComposer, null, ...effects, h(Vignette, { darkness: 0 })),
  /** Returns the GL errors that the test's canvases were left with. */
  async closeGames() {
    const errors = [];
    for (const game of open.splice(0)) errors.push(...(await game.close()));
    return errors;
  },
};
