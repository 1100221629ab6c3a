// All that the passes use of three beyond its documented API, each with the reason why no public call will do.

import {
  AlwaysDepth,
  Camera,
  type DataTexture,
  type DepthModes,
  DepthStencilFormat,
  DepthTexture,
  type Material,
  NeverDepth,
  type Object3D,
  REVISION,
  type Scene,
  UnsignedInt248Type,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { ZanzoError } from '../errors.js';

const HOOKS = [
  'properties.get',
  'renderBufferDirect',
  'state.setPolygonOffset',
  'state.buffers.color.setLocked',
  'state.buffers.depth.getReversed',
];

type XrFlag = { isXRRenderTarget?: boolean };
type Program = { usedTimes: number; vertexShader: WebGLShader; fragmentShader: WebGLShader };

/** The peer range admits any three, so that it never blocks an install. This is the check in its place. */
export function checkHooks(owner: string, renderer: WebGLRenderer): void {
  const refuse = (lack: string, versions: string): never => {
    throw new ZanzoError('unsupported', `${owner}: three r${REVISION} lacks ${lack}. Use three ${versions}.`);
  };
  for (const path of HOOKS) {
    const hook = path.split('.').reduce<unknown>((part, name) => (part as Record<string, unknown>)?.[name], renderer);
    if (typeof hook !== 'function') refuse(`renderer.${path}`, '0.170 to 0.188');
  }
  // Before cameras knew of it, three reversed depth behind their projection matrices.
  if (depthIsReversed(renderer) && !('reversedDepth' in Camera.prototype))
    refuse('camera.reversedDepth, which a reversed depth buffer needs', '0.180 to 0.188');
}

/** Replaces the depth buffer of a target that has been drawn to by a texture. three alone would lose its content. */
export function addDepthTexture(renderer: WebGLRenderer, target: WebGLRenderTarget): void {
  const { width, height, stencilBuffer } = target;
  const properties = renderer.properties.get(target) as { __webglDepthbuffer?: WebGLRenderbuffer };
  const old = properties.__webglDepthbuffer;
  target.depthTexture = new DepthTexture(width, height, stencilBuffer ? UnsignedInt248Type : undefined);
  if (stencilBuffer) target.depthTexture.format = DepthStencilFormat;
  renderer.setRenderTarget(target);
  // Samples have a depth buffer of their own, which stays.
  if (!old || target.samples > 0) return;
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const from = gl.createFramebuffer();
  const point = stencilBuffer ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT;
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
  gl.framebufferRenderbuffer(gl.READ_FRAMEBUFFER, point, gl.RENDERBUFFER, old);
  gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT, gl.NEAREST);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer);
  gl.deleteFramebuffer(from);
  gl.deleteRenderbuffer(old);
  delete properties.__webglDepthbuffer;
}

/** three deletes a program's shaders at its first draw, so `dispose` alone leaves those of one that was only compiled. */
export function disposeWithShaders(renderer: WebGLRenderer, material: Material): void {
  const { currentProgram: program } = renderer.properties.get(material) as { currentProgram?: Program };
  material.dispose();
  if (program?.usedTimes !== 0) return;
  for (const shader of [program.vertexShader, program.fragmentShader]) renderer.getContext().deleteShader(shader);
}

/** Whether the GPU gave the current target its memory. One with samples has a second framebuffer, which three hides. */
export function isAllocated(renderer: WebGLRenderer, target: WebGLRenderTarget): boolean {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const { __webglFramebuffer: resolved } = renderer.properties.get(target) as { __webglFramebuffer: WebGLFramebuffer };
  const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer;
  return [...new Set([resolved, bound])].reduce<boolean>((all, framebuffer) => {
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    return all && gl.checkFramebufferStatus(gl.DRAW_FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
  }, true);
}

/** Whether three tone-maps and encodes what it draws to `target`. Null is the canvas. */
export function takesDisplayValues(target: WebGLRenderTarget | null): boolean {
  return target === null || (target as XrFlag).isXRRenderTarget === true;
}

/** Materials tone-map and encode only for the canvas and for WebXR's targets, so a stand-in for the canvas poses as one of those. */
export function standInForCanvas(target: WebGLRenderTarget, standsIn: boolean): void {
  (target as XrFlag).isXRRenderTarget = standsIn;
}

/** The texture in which a `BatchedMesh` keeps its instances' matrices. Only its version tells when they change. */
export const matricesOfBatch = (batch: object): DataTexture => Reflect.get(batch, '_matricesTexture') as DataTexture;

/** Has `render` leave some objects out of the camera's picture. Hiding them would also take their shadows and reflections. */
export function renderWithout(
  renderer: WebGLRenderer,
  camera: Camera,
  isLeftOut: (object: Object3D) => boolean,
  render: () => void,
): void {
  const draw = Reflect.get(renderer, 'renderBufferDirect');
  renderer.renderBufferDirect = (from, scene, geometry, material, object, group) => {
    if (from !== camera || !isLeftOut(object)) draw.call(renderer, from, scene, geometry, material, object, group);
  };
  try {
    render();
  } finally {
    renderer.renderBufferDirect = draw;
  }
}

/**
 * Has `draw` take the place of a render to the canvas. It gets the target to draw to: under `outputBufferType` that is
 * three's own, which only a hook inside a render can reach, and whose effects and tone mapping follow. `nothing` is an
 * empty scene.
 */
export function renderBy(
  renderer: WebGLRenderer,
  nothing: Scene,
  camera: Camera,
  draw: (target: WebGLRenderTarget | null) => void,
): void {
  const { info } = renderer;
  const { autoReset } = info;
  const clear = Reflect.get(renderer, 'clear');
  nothing.onBeforeRender = () => {
    draw(renderer.getRenderTarget());
    // What is left of this render must clear neither the picture nor its counts.
    info.autoReset = false;
    if (renderer.autoClear) renderer.clear = () => void (renderer.clear = clear);
  };
  try {
    renderer.render(nothing, camera);
  } finally {
    info.autoReset = autoReset;
    renderer.clear = clear;
  }
}

/** A render ends with every buffer writable, and `renderer.clear` counts on that. Draws of single materials do not. */
export function unmaskBuffers({ state: { buffers } }: WebGLRenderer): void {
  buffers.color.setMask(true);
  buffers.depth.setMask(true);
  buffers.depth.setTest(true);
}

/** While `locked`, draws write depth and no colour, whatever their materials say. An override material would lose their shapes. */
export function lockDepthOnly({ state: { buffers } }: WebGLRenderer, locked: boolean): void {
  buffers.color.setMask(false);
  buffers.depth.setMask(true);
  buffers.color.setLocked(locked);
  buffers.depth.setLocked(locked);
}

/** `capabilities` has had two names for this, and does not follow `resetState`. */
export function depthIsReversed({ state }: WebGLRenderer): boolean {
  return state.buffers.depth.getReversed();
}

/** The depth function that always passes. Under reversed depth, some versions swap it with the one that never does. */
export function passingDepthFunc(renderer: WebGLRenderer): DepthModes {
  if (!depthIsReversed(renderer)) return AlwaysDepth;
  const gl = renderer.getContext();
  renderer.state.buffers.depth.setFunc(AlwaysDepth);
  return gl.getParameter(gl.DEPTH_FUNC) === gl.NEVER ? NeverDepth : AlwaysDepth;
}

/** What three multiplies a material's offset factor and units by. With reversed depth, that differs between versions. */
export function polygonOffsetSigns(renderer: WebGLRenderer): number[] {
  const gl = renderer.getContext();
  renderer.state.setPolygonOffset(true, 1, 1);
  const signs = [gl.POLYGON_OFFSET_FACTOR, gl.POLYGON_OFFSET_UNITS].map(
    (name) => (gl.getParameter(name) as number | null) ?? 1,
  );
  renderer.state.setPolygonOffset(false);
  return signs;
}
