// All that the passes use of three beyond its documented API.

import {
  Camera,
  type DataTexture,
  DepthStencilFormat,
  DepthTexture,
  REVISION,
  type RenderItem,
  type Scene,
  ShaderMaterial,
  type Texture,
  UnsignedInt248Type,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { ZanzoError } from '../errors.js';

const HOOKS = [
  'setRenderTargetFramebuffer',
  'properties.get',
  'renderLists.get',
  'state.setPolygonOffset',
  'state.buffers.color.setClear',
  'state.buffers.color.setLocked',
  'state.buffers.depth.getReversed',
];

type XrFlag = { isXRRenderTarget?: boolean };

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

/** The GL texture of a target that three has drawn to. */
export function textureOf(renderer: WebGLRenderer, target: WebGLRenderTarget): WebGLTexture {
  return (renderer.properties.get(target.texture) as { __webglTexture: WebGLTexture }).__webglTexture;
}

/** Has three bind `glTexture` for `texture`, which must never be uploaded or disposed. */
export function lendTexture(renderer: WebGLRenderer, texture: Texture, glTexture: WebGLTexture | null): void {
  (renderer.properties.get(texture) as { __webglTexture: WebGLTexture | null }).__webglTexture = glTexture;
}

/** The GL texture of a depth texture, if a shader can read it. */
export function depthTextureOf(renderer: WebGLRenderer, depthTexture?: Texture | null): WebGLTexture | null {
  if (!depthTexture || (depthTexture as DepthTexture).compareFunction) return null;
  return (renderer.properties.get(depthTexture) as { __webglTexture?: WebGLTexture }).__webglTexture ?? null;
}

/** Replaces the depth buffer of a target that has been drawn to by a texture with the same content. */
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

const encodings = new WeakMap<WebGLRenderTarget, number>();
let watchesEncoders = false;

/**
 * A composer shows a pass neither itself nor its other passes, and the renderer only after those have run. So their
 * draws are counted through the hook that every `ShaderMaterial` inherits.
 */
export function watchEncoders(): void {
  if (watchesEncoders) return;
  watchesEncoders = true;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its material.
  const inherited = ShaderMaterial.prototype.onBeforeRender;
  ShaderMaterial.prototype.onBeforeRender = function (...call) {
    const target = (this.name === 'OutputShader' || this.name === 'GammaCorrectionShader') && call[0].getRenderTarget();
    if (target) encodings.set(target, timesEncoded(target) + 1);
    inherited.apply(this, call);
  };
}

/** How often an `OutputPass` or a `GammaCorrectionShader` has drawn to `target`, since `watchEncoders`. */
export const timesEncoded = (target: WebGLRenderTarget): number => encodings.get(target) ?? 0;

/** Whether three tone-maps and encodes what it draws to `target`. Null is the canvas. */
export function takesDisplayValues(target: WebGLRenderTarget | null): boolean {
  return target === null || (target as XrFlag).isXRRenderTarget === true;
}

/** Has three draw into a framebuffer that it did not make, as its WebXR support does, and as it would to `like`. */
export function drawInto(
  renderer: WebGLRenderer,
  framebuffer: WebGLFramebuffer,
  proxy: WebGLRenderTarget,
  like: WebGLRenderTarget | null,
): void {
  (proxy as XrFlag).isXRRenderTarget = takesDisplayValues(like);
  type Renderer = { setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: WebGLFramebuffer): void };
  (renderer as unknown as Renderer).setRenderTargetFramebuffer(proxy, framebuffer);
  renderer.setRenderTarget(proxy);
}

/** The texture in which a `BatchedMesh` keeps its instances' matrices. */
export const matricesOfBatch = (batch: object): DataTexture => Reflect.get(batch, '_matricesTexture') as DataTexture;

/** The objects that the last render of `scene` drew. */
export function drawnItems(renderer: WebGLRenderer, scene: Scene): RenderItem[][] {
  const { opaque, transmissive, transparent } = renderer.renderLists.get(scene, 0);
  return [opaque, transmissive, transparent];
}

/**
 * Has `draw` take the place of a render to the canvas. It gets the target to draw to: under `outputBufferType` that is
 * three's own, whose effects and tone mapping follow. `nothing` is an empty scene.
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

export function setClearColor({ state }: WebGLRenderer, { r, g, b }: Record<'r' | 'g' | 'b', number>, a: number): void {
  state.buffers.color.setClear(r, g, b, a, true);
}

/** While `locked`, draws write depth and no colour, whatever their materials say. */
export function lockDepthOnly({ state: { buffers } }: WebGLRenderer, locked: boolean): void {
  buffers.color.setMask(false);
  buffers.depth.setMask(true);
  buffers.color.setLocked(locked);
  buffers.depth.setLocked(locked);
}

export function depthIsReversed({ state }: WebGLRenderer): boolean {
  return state.buffers.depth.getReversed();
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
