import * as pmndrs from 'postprocessing';
import * as THREE from 'three';
import { Lensflare, LensflareElement } from 'three/addons/objects/Lensflare.js';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { ClearMaskPass, MaskPass } from 'three/addons/postprocessing/MaskPass.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
import { SepiaShader } from 'three/addons/shaders/SepiaShader.js';
import * as zanzo from 'zanzo/three';
import { board, closeContexts } from '../page/board.js';
import { badOptionsAccepted, failEachAllocation } from '../page/faults.js';
import { loseAndRestore, nextTask, thrown, watch } from '../page/inspect.js';
import * as reference from '../reference.js';

const DELTA = 1 / 60;
const [WIDTH, HEIGHT] = [128, 72];

/** Each host makes a function that draws a frame, from a scene pass (null for the host's own) and passes after it. */
const HOSTS = {
  three({ renderer, scene, camera, samples, reversed, composers }, first, ...rest) {
    const composer = new EffectComposer(renderer);
    composer.renderTarget1.samples = composer.renderTarget2.samples = samples;
    composers.push(composer);
    if (reversed) zanzo.useFloatDepth(composer);
    for (const pass of [first ?? new RenderPass(scene, camera), ...rest, new OutputPass()]) composer.addPass(pass);
    return () => composer.render(DELTA);
  },
  pmndrs({ renderer, scene, camera, samples, reversed, composers }, first, ...rest) {
    const composer = new pmndrs.EffectComposer(renderer, { multisampling: samples });
    composers.push(composer);
    if (reversed) zanzo.useFloatDepth(composer);
    const last = rest.length > 0 ? [] : [new pmndrs.EffectPass(camera, new pmndrs.BrightnessContrastEffect())];
    for (const pass of [first ?? new pmndrs.RenderPass(scene, camera), ...rest, ...last]) composer.addPass(pass);
    return () => composer.render(DELTA);
  },
  none({ renderer, scene, camera }, first, after) {
    const drawScene = () => {
      renderer.autoClear = true;
      if (first) first.draw(renderer, DELTA);
      else renderer.render(scene, camera);
    };
    return () => {
      drawScene();
      after?.draw(renderer, DELTA);
    };
  },
};

/** A small game: a renderer, a scene, and a camera that sees 8 units from bottom to top at z = 0. */
function game(setup = {}) {
  const {
    host = 'none',
    samples = 0,
    reversed = false,
    alpha = false,
    pixelRatio = 1,
    toneMapping,
    hide,
    stencil = false,
  } = setup;
  const surface = board(WIDTH, HEIGHT, { antialias: samples > 0 && host === 'none', stencil, hide });
  const renderer = new THREE.WebGLRenderer({
    canvas: surface.canvas,
    context: surface.gl,
    reversedDepthBuffer: reversed,
    antialias: samples > 0,
    outputBufferType: setup.outputBuffer ? THREE.HalfFloatType : undefined,
  });
  renderer.setPixelRatio(pixelRatio);
  renderer.setSize(WIDTH / pixelRatio, HEIGHT / pixelRatio, false);
  renderer.setClearColor(alpha ? 0 : 0x203040, alpha ? 0 : 1);
  renderer.toneMapping = toneMapping ? THREE[toneMapping] : THREE.NoToneMapping;
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(2 * THREE.MathUtils.radToDeg(Math.atan(0.4)), WIDTH / HEIGHT, 0.5, 100);
  camera.position.z = 10;
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(3, 4, 8);
  scene.add(sun, new THREE.AmbientLight(0xffffff, 1));
  const world = { ...surface, renderer, scene, camera, sun, samples, reversed, renders: 0, composers: [] };
  scene.onBeforeRender = () => world.renders++;

  return Object.assign(world, {
    frames: (...passes) => HOSTS[host](world, ...passes),
    /** Real sub-frames over the whole frame or, for `'default'`, a pass with no options. */
    blur: (options) =>
      new zanzo.MotionBlurPass(
        scene,
        camera,
        options === 'default' ? undefined : { shutter: 1, budget: Infinity, ...options },
      ),
    box(material = new THREE.MeshBasicMaterial(), parent = scene) {
      const mesh = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), material);
      parent.add(mesh);
      return mesh;
    },
    setSize(width, height) {
      for (const sized of [renderer, ...world.composers]) sized.setSize(width, height, false);
    },
    wall() {
      const wall = Object.assign(world.box(new THREE.MeshLambertMaterial()), { receiveShadow: true });
      wall.scale.set(9, 9, 0.1);
      wall.position.z = -2;
      return wall;
    },
    /** It fills the view behind everything else. */
    stripedWall() {
      const wall = world.box(new THREE.MeshBasicMaterial({ map: stripes() }));
      wall.scale.set(20, 9, 0.1);
      wall.position.z = -3;
    },
    /** An unseen box that throws a shadow on a wall. */
    shadowCaster() {
      renderer.shadowMap.enabled = sun.castShadow = true;
      world.wall();
      const unseen = new THREE.MeshBasicMaterial({ colorWrite: false, depthWrite: false });
      return Object.assign(world.box(unseen), { castShadow: true });
    },
    /** A pass whose budget is finite and never binds, so that it takes the draws that it expects `pose` to need. */
    async ampleBlur(pose, options) {
      const pass = world.blur({ budget: 10_000, phase: 'center', ...options });
      const frame = world.frames(pass);
      // A budget allows more than one draw only once frames have been timed.
      do {
        pass.reset();
        for (const share of [-1, 0, 1]) frame(pose(share));
        await nextTask();
      } while (pass.stats.limitedBy === 'budget');
      pass.reset();
      return pass;
    },
    /**
     * Blurs the frame in which `pose` goes from 0 to 1, and scores it against the mean of the host's own sharp frames.
     * `options` may be a pass.
     */
    score(pose, options = {}, leadIn = 2) {
      const sharpFrame = world.frames(null);
      const sharpAt = (share) => surface.read(sharpFrame(pose(share)));
      const pass = options.isPass ? options : world.blur({ phase: 'center', ...options });
      const blurredFrame = world.frames(pass);
      for (let share = 1 - leadIn; share < 1; share++) blurredFrame(pose(share));
      world.renders = 0;
      const blurred = surface.read(blurredFrame(pose(1)));
      const result = { renders: world.renders, ...pass.stats };
      const opening = pass.phase === 'end' ? 0 : 0.5;
      const exact = reference.meanOfLight(reference.range(96, (index) => sharpAt(opening + (index + 0.5) / 96)));
      return { ...result, psnr: reference.movingPsnr(blurred, exact, sharpAt(1)) };
    },
  });
}

function spin(milliseconds) {
  for (const end = performance.now() + milliseconds; performance.now() < end;);
}

/** A texture of upright stripes. */
function stripes() {
  const texels = Uint8Array.from({ length: 4 * 32 }, (_, at) => (at % 4 === 3 ? 255 : at & 4 ? 150 : 30));
  return Object.assign(new THREE.DataTexture(texels, 32, 1), { needsUpdate: true });
}

/** A game with a box that moves, and one pass of ours. `picture` plays three frames from a fresh start. */
function gameWith(name, setup) {
  const world = game(setup);
  const { scene, camera } = world;
  const mesh = world.box();
  scene.background = new THREE.Color(0x304050);
  const pass = {
    MotionBlurPass: () => world.blur({ subframes: 3, inBetweens: true }),
    'MotionBlurPass with no options': () => world.blur('default'),
    AfterimagePass: () => new zanzo.AfterimagePass(),
    GhostPass: () => new zanzo.GhostPass(scene, camera, mesh, { count: 2, spacing: 0.9 * DELTA }),
  }[name]();
  const drawFrame = pass instanceof zanzo.MotionBlurPass ? world.frames(pass) : world.frames(null, pass);
  const frame = (x) => drawFrame((mesh.position.x = x));
  return Object.assign(world, {
    pass,
    mesh,
    frame,
    picture() {
      pass.reset();
      [-2, 0, 2].forEach(frame);
      return world.read();
    },
    sharp: () => world.read(world.frames(null)()),
  });
}

window.zanzo = zanzo;
window.kit = {
  ...reference,
  THREE,
  addons: {
    ClearMaskPass,
    EffectComposer,
    Lensflare,
    LensflareElement,
    MaskPass,
    OutputPass,
    Reflector,
    RenderPass,
    SepiaShader,
    ShaderPass,
  },
  pmndrs,
  game,
  gameWith,
  stripes,
  badOptionsAccepted,
  closeContexts,
  failEachAllocation,
  loseAndRestore,
  nextTask,
  spin,
  thrown,
  watch,
};
