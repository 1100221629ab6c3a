import { CanvasBlur, type DrawSource, subframeTimes } from 'zanzo';
import { SCALE } from '../context.js';
import { atMost, table } from '../report.js';
import { median, nextTask, waitForGpu } from '../timing.js';

const SUBFRAMES = 32;
const DELTA = 1 / 30;
const ROUNDS = 7;
const BATCH_MILLISECONDS = 60;

type Sketch = (time: number) => TexImageSource;

/** Forty discs on a background. */
function paint(pen: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D, time: number): void {
  const { width, height } = pen.canvas;
  pen.fillStyle = '#123';
  pen.fillRect(0, 0, width, height);
  for (let disc = 0; disc < 40; disc++) {
    const [x, y] = [Math.sin(3 * time + 7 * disc), Math.cos(4 * time + 3 * disc)];
    pen.fillStyle = `hsl(${9 * disc} 80% 60%)`;
    pen.beginPath();
    pen.arc(width * (0.5 + 0.45 * x), height * (0.5 + 0.45 * y), height / 25, 0, 2 * Math.PI);
    pen.fill();
  }
}

const SKETCHES: Record<string, (canvas: HTMLCanvasElement) => Sketch> = {
  '2D canvas'(canvas) {
    const pen = canvas.getContext('2d')!;
    return (time) => (paint(pen, time), canvas);
  },
  'WebGL1, two clears'(canvas) {
    const gl = canvas.getContext('webgl')!;
    return (time) => {
      gl.disable(gl.SCISSOR_TEST);
      gl.clearColor(0.1, 0.2, 0.3, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(canvas.width * (0.4 + 0.4 * Math.sin(3 * time)), 0, canvas.width / 5, canvas.height);
      gl.clearColor(1, 0.8, 0.2, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      return canvas;
    };
  },
  ImageBitmap({ width, height }) {
    const pen = new OffscreenCanvas(width, height).getContext('2d')!;
    let bitmap: ImageBitmap | undefined;
    return (time) => {
      bitmap?.close();
      paint(pen, time);
      return (bitmap = pen.canvas.transferToImageBitmap());
    };
  },
};

interface Method {
  readonly gl: WebGL2RenderingContext;
  render(time: number): Promise<void> | void;
}

/** The least that any blur of the sketch must do. */
function uploadsAlone(sketch: Sketch, width: number, height: number): Method {
  const gl = document.createElement('canvas').getContext('webgl2', { antialias: false })!;
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  // So that reading a pixel waits for the uploads.
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  return {
    gl,
    render(time) {
      for (const at of subframeTimes({ time, delta: DELTA, subframes: SUBFRAMES })) {
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, sketch(at));
      }
    },
  };
}

function blurred(sketch: Sketch): Method {
  const blur = new CanvasBlur({ subframes: SUBFRAMES });
  const draw: DrawSource = (sub) => sketch(sub.time);
  const gl = blur.canvas.getContext('webgl2') as WebGL2RenderingContext;
  return { gl, render: (time) => blur.render({ time, delta: DELTA }, draw) };
}

/** Milliseconds a frame. */
async function timeFrames(method: Method, frames: number): Promise<number> {
  await nextTask();
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) await method.render(frame * DELTA);
  waitForGpu(method.gl);
  return (performance.now() - start) / frames;
}

/** What `CanvasBlur` takes, beside the draws and uploads that it cannot avoid. */
export async function canvasBlur(): Promise<void> {
  const columns = ['Source'.padEnd(18), 'Size'.padEnd(9), 'Draws and uploads, ms', 'CanvasBlur, ms', 'Ratio'];
  const row = table(`CanvasBlur, ${SUBFRAMES} sub-frames`, columns);
  for (const [name, makeSketch] of Object.entries(SKETCHES)) {
    for (const lines of [180, 1080]) {
      const [width, height] = [(lines * 16) / 9, lines].map((side) => Math.round(side * SCALE));
      const sketch = makeSketch(Object.assign(document.createElement('canvas'), { width, height }));
      const methods = [uploadsAlone(sketch, width, height), blurred(sketch)];
      for (const method of methods) await timeFrames(method, 1);
      const frames = Math.ceil(BATCH_MILLISECONDS / (await timeFrames(methods[1], 1)));
      const times = methods.map((): number[] => []);
      for (let round = 0; round < ROUNDS; round++) {
        for (const [index, method] of methods.entries()) times[index].push(await timeFrames(method, frames));
      }
      const [alone, blur] = times.map(median);
      row(name, `${width}×${height}`, alone, blur, atMost(blur / alone, 1.2));
      for (const { gl } of methods) gl.getExtension('WEBGL_lose_context')?.loseContext();
    }
  }
}
