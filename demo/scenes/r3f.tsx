import { createRoot, extend, flushSync } from '@react-three/fiber';
import { createRef, type ReactNode } from 'react';
import * as THREE from 'three';
import { Afterimage, Ghosts, MotionBlur } from 'zanzo/r3f';
import type { AfterimagePass, GhostPass, MotionBlurPass } from 'zanzo/three';
import { defineScene } from '../app/scene.js';
import code from '../snippets/r3f.tsx?raw';
import { Carousel } from '../world/carousel.js';
import { OFF_AND_ON, reportOn } from './blur-parts.js';
import { blurOptions, LONG_EXPOSURE, OPTIONAL_BUDGET, THREE_CONTROLS, threeHistory } from './three-parts.js';

// The page has the canvas and the frame loop, so this scene does by hand what `<Canvas>` does for a game.
extend({ ...THREE } as unknown as Parameters<typeof extend>[0]);

export const scene = defineScene({
  caption:
    'The objects move in useFrame, as in any React Three Fiber game. One component blurs them from one render, and two more add trails and ghosts. No postprocessing package is needed. A budget in Controls adds real sub-frames.',
  code,
  controls: THREE_CONTROLS,
  shared: OPTIONAL_BUDGET,
  comparisons: [
    OFF_AND_ON,
    LONG_EXPOSURE,
    {
      name: 'Trails and ghosts',
      left: ['Trails', { exposure: 0, effect: 'trails' }],
      right: ['Ghosts', { exposure: 0, effect: 'ghosts' }],
    },
  ],
  layout: 'side-by-side',
  history: threeHistory,
  async createView(gl, values, shared) {
    const time = { current: 0 };
    const ring = createRef<THREE.Group>();
    const [blur, trails, ghosts] = [createRef<MotionBlurPass>(), createRef<AfterimagePass>(), createRef<GhostPass>()];
    const camera = new THREE.PerspectiveCamera(42);
    camera.position.set(0, 2.4, 7);
    camera.lookAt(0, -0.3, 0);
    const renderer = new THREE.WebGLRenderer({ canvas: gl.canvas, context: gl });
    const root = await createRoot(gl.canvas).configure({ gl: renderer, camera, frameloop: 'never', dpr: 1 });
    // Fiber has fixed the canvas's size, which is the page's to lay out.
    (gl.canvas as HTMLCanvasElement).removeAttribute('style');

    const game = (): ReactNode => (
      <>
        <Carousel time={time} ring={ring} />
        <MotionBlur ref={blur} {...blurOptions(values, shared)} />
        <Afterimage ref={trails} halfLife={0.04} enabled={values.effect === 'trails'} />
        <Ghosts ref={ghosts} object={ring} count={2} enabled={values.effect === 'ghosts'} />
      </>
    );
    const store = root.render(game());
    let rendered = '';

    return {
      reset: () => [blur, trails, ghosts].forEach((pass) => pass.current?.reset()),
      draw(frame) {
        const { width, height } = gl.canvas;
        const { clock, advance } = store.getState();
        const props = JSON.stringify([values, shared]);
        if (props !== rendered) flushSync(() => root.render(game()));
        rendered = props;
        renderer.setViewport(0, 0, width, height);
        camera.aspect = width / height;
        camera.zoom = Math.min(camera.aspect, 1);
        camera.updateProjectionMatrix();
        time.current = frame.sceneTime(frame.time);
        clock.elapsedTime = frame.time - frame.delta;
        advance(frame.time);
      },
      ...reportOn(() => blur.current!.stats),
    };
  },
});
