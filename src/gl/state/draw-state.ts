// The state that several of the passes' own draws need.

/** Switches to premultiplied "over" blending. */
export function blendOver(gl: WebGL2RenderingContext): void {
  gl.enable(gl.BLEND);
  gl.blendEquation(gl.FUNC_ADD);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

export function testDepth(gl: WebGL2RenderingContext, comparison: GLenum): void {
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(comparison);
}
