// The wrappers that record the game's calls. Each is written out, as only then does it cost next to nothing.

import type { GameState } from './game-state.js';
import { intercept, type Interceptor } from './intercept.js';

const DELETERS = ['deleteTexture', 'deleteProgram', 'deleteVertexArray', 'deleteSampler'] as const;

/** Returns the functions that take the wrappers off. */
export function recordSetters(state: GameState): (() => void)[] {
  const { gl, capabilities } = state;
  const indexed = capabilities.extension('OES_draw_buffers_indexed');
  const clamps = capabilities.extension('EXT_polygon_offset_clamp');
  const clip = capabilities.extension('EXT_clip_control');
  return [
    intercept(gl, bindings(state)),
    intercept(gl, fragmentState(state)),
    indexed && intercept(indexed, perBufferState(state)),
    clamps &&
      intercept(clamps, (inner) => ({
        polygonOffsetClampEXT(factor, units, clamp) {
          inner.polygonOffsetClampEXT.call(this, factor, units, clamp);
          state.polygonOffset.set(factor, units, clamp);
        },
      })),
    clip &&
      intercept(clip, (inner) => ({
        clipControlEXT(origin, depthMode) {
          inner.clipControlEXT.call(this, origin, depthMode);
          state.clipOrigin = origin;
          state.zeroToOneDepth = depthMode === clip.ZERO_TO_ONE_EXT;
        },
      })),
  ].filter((remove) => remove !== null);
}

function bindings(state: GameState): Interceptor<WebGL2RenderingContext> {
  const { TEXTURE0, TEXTURE_2D, READ_FRAMEBUFFER, DRAW_FRAMEBUFFER } = state.gl;
  return (inner) => ({
    ...Object.fromEntries(
      DELETERS.map((name) => [
        name,
        function (this: unknown, object: object | null) {
          inner[name].call(this, object);
          if (object) state.deleted.add(object);
        },
      ]),
    ),
    activeTexture(unit) {
      inner.activeTexture.call(this, unit);
      state.unit = unit - TEXTURE0;
      state.activeTexture.set(unit);
    },
    bindTexture(target, texture) {
      inner.bindTexture.call(this, target, texture);
      if (target === TEXTURE_2D) state.textures[state.unit]?.set(texture);
    },
    bindSampler(unit, sampler) {
      inner.bindSampler.call(this, unit, sampler);
      state.samplers[unit]?.set(sampler);
    },
    useProgram(program) {
      inner.useProgram.call(this, program);
      state.program.set(program);
    },
    bindVertexArray(array) {
      inner.bindVertexArray.call(this, array);
      state.vertexArray.set(array);
    },
    bindFramebuffer(target, framebuffer) {
      inner.bindFramebuffer.call(this, target, framebuffer);
      if (target !== READ_FRAMEBUFFER) state.drawFramebuffer = framebuffer ?? null;
      if (target !== DRAW_FRAMEBUFFER) state.readFramebuffer = framebuffer ?? null;
    },
    deleteFramebuffer(framebuffer) {
      inner.deleteFramebuffer.call(this, framebuffer);
      if (state.drawFramebuffer === framebuffer) state.drawFramebuffer = null;
      if (state.readFramebuffer === framebuffer) state.readFramebuffer = null;
    },
    viewport(x, y, width, height) {
      inner.viewport.call(this, x, y, width, height);
      const { viewport } = state;
      viewport[0] = x;
      viewport[1] = y;
      viewport[2] = width;
      viewport[3] = height;
    },
  });
}

function fragmentState(state: GameState): Interceptor<WebGL2RenderingContext> {
  const { FRONT, BACK, DEPTH, DEPTH_BUFFER_BIT } = state.gl;
  const noteDepthClear = (depth: number): void => {
    if (state.gameCalls) state.clearedDepth = depth;
  };
  return (inner) => ({
    enable(cap) {
      inner.enable.call(this, cap);
      state.switches.get(cap)?.set(true);
    },
    disable(cap) {
      inner.disable.call(this, cap);
      state.switches.get(cap)?.set(false);
    },
    scissor(x, y, width, height) {
      inner.scissor.call(this, x, y, width, height);
      state.scissor.set(x | 0, y | 0, width | 0, height | 0);
    },
    clearColor(red, green, blue, alpha) {
      inner.clearColor.call(this, red, green, blue, alpha);
      state.clearColor.set(red, green, blue, alpha);
    },
    clearDepth(depth) {
      inner.clearDepth.call(this, depth);
      state.clearDepth.set(depth);
    },
    clear(buffers) {
      inner.clear.call(this, buffers);
      if (buffers & DEPTH_BUFFER_BIT) noteDepthClear(state.clearDepth.value);
    },
    clearBufferfv(buffer, index, values: Float32List, offset = 0) {
      inner.clearBufferfv.call(this, buffer, index, values, offset);
      if (buffer === DEPTH) noteDepthClear(values[offset]);
    },
    clearBufferfi(buffer, index, depth, stencil) {
      inner.clearBufferfi.call(this, buffer, index, depth, stencil);
      noteDepthClear(depth);
    },
    colorMask(red, green, blue, alpha) {
      inner.colorMask.call(this, red, green, blue, alpha);
      state.colorMask.set(!!red, !!green, !!blue, !!alpha);
    },
    depthMask(mask) {
      inner.depthMask.call(this, mask);
      state.depthMask.set(mask);
    },
    stencilMask(mask) {
      inner.stencilMask.call(this, mask);
      state.stencilMasks[0].set(mask);
      state.stencilMasks[1].set(mask);
    },
    stencilMaskSeparate(face, mask) {
      inner.stencilMaskSeparate.call(this, face, mask);
      if (face !== BACK) state.stencilMasks[0].set(mask);
      if (face !== FRONT) state.stencilMasks[1].set(mask);
    },
    depthFunc(comparison) {
      inner.depthFunc.call(this, comparison);
      state.depthFunc.set(comparison);
    },
    blendFunc(source, destination) {
      inner.blendFunc.call(this, source, destination);
      state.blendFunc.set(source, destination, source, destination);
    },
    blendFuncSeparate(source, destination, sourceAlpha, destinationAlpha) {
      inner.blendFuncSeparate.call(this, source, destination, sourceAlpha, destinationAlpha);
      state.blendFunc.set(source, destination, sourceAlpha, destinationAlpha);
    },
    blendEquation(mode) {
      inner.blendEquation.call(this, mode);
      state.blendEquation.set(mode, mode);
    },
    blendEquationSeparate(mode, alphaMode) {
      inner.blendEquationSeparate.call(this, mode, alphaMode);
      state.blendEquation.set(mode, alphaMode);
    },
    polygonOffset(factor, units) {
      inner.polygonOffset.call(this, factor, units);
      state.polygonOffset.set(factor, units, 0);
    },
  });
}

function perBufferState(state: GameState): Interceptor<OES_draw_buffers_indexed> {
  return (inner) => ({
    enableiOES(cap, buffer) {
      inner.enableiOES.call(this, cap, buffer);
      state.switches.get(cap)?.setBuffer(buffer, true);
    },
    disableiOES(cap, buffer) {
      inner.disableiOES.call(this, cap, buffer);
      state.switches.get(cap)?.setBuffer(buffer, false);
    },
    colorMaskiOES(...call) {
      inner.colorMaskiOES.apply(this, call);
      state.colorMask.setBuffer(...call);
    },
    blendFunciOES(buffer, source, destination) {
      inner.blendFunciOES.call(this, buffer, source, destination);
      state.blendFunc.setBuffer(buffer, source, destination, source, destination);
    },
    blendFuncSeparateiOES(...call) {
      inner.blendFuncSeparateiOES.apply(this, call);
      state.blendFunc.setBuffer(...call);
    },
    blendEquationiOES(buffer, mode) {
      inner.blendEquationiOES.call(this, buffer, mode);
      state.blendEquation.setBuffer(buffer, mode, mode);
    },
    blendEquationSeparateiOES(...call) {
      inner.blendEquationSeparateiOES.apply(this, call);
      state.blendEquation.setBuffer(...call);
    },
  });
}
