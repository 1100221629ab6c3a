import { PASSES } from './passes.js';

onmessage = ({ data: name }) => {
  const gl = new OffscreenCanvas(4, 4).getContext('webgl2');
  const { render } = PASSES[name](gl);
  gl.clearColor(0.2, 0.4, 0.6, 1);
  for (let frame = 0; frame < 3; frame++) render(() => gl.clear(gl.COLOR_BUFFER_BIT));
  const pixel = new Uint8Array(4);
  gl.readPixels(1, 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  postMessage({ pixel: [...pixel], error: gl.getError() });
  gl.getExtension('WEBGL_lose_context').loseContext();
};
