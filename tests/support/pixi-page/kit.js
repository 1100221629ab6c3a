import * as PIXI from 'pixi.js';
import * as zanzo from '../../../src/pixi/index.ts';
import { decode, encode, movingPsnr, range, worstDifference } from '../reference.js';

const [WIDTH, HEIGHT] = [192, 128];
const apps = [];

/** A game that is stepped by hand, through its own ticker. `pose(frame)` places its objects. */
async function game(options = {}) {
  const app = new PIXI.Application();
  await app.init({ width: WIDTH, height: HEIGHT, background: 0x203040, autoStart: false, ...options });
  apps.push(app);
  const { gl } = app.renderer;
  let ticks = 0;
  app.ticker.lastTime = 0;
  const self = {
    app,
    stage: app.stage,
    pose() {},
    read() {
      const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
      gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return pixels;
    },
    /** Of the last frame, counted from the top left. */
    pixel(x, y) {
      const at = 4 * ((gl.drawingBufferHeight - 1 - y) * gl.drawingBufferWidth + x);
      return [...self.read().slice(at, at + 4)];
    },
    tick(frame) {
      self.pose(frame);
      app.ticker.update((++ticks * 1000) / 60);
    },
    /** Plays from one frame to another, and returns the last picture. */
    play(first, last) {
      for (let frame = first; frame <= last; frame++) self.tick(frame);
      return self.read();
    },
    /** The mean of the engine's own pictures in the half frame up to frame 0, in linear light. It must have no blur yet. */
    reference(count = 32) {
      const sum = new Float64Array(self.read().length);
      for (const index of range(count)) {
        self.tick(0.5 * ((index + 0.5) / count - 1));
        const picture = self.read();
        for (let at = 0; at < sum.length; at += 4) {
          const alpha = picture[at + 3] / 255;
          for (let c = at; c < at + 3 && alpha; c++) sum[c] += alpha * decode(Math.min(picture[c] / 255 / alpha, 1));
          sum[at + 3] += alpha;
        }
      }
      return sum.map((light, at) => {
        const alpha = sum[at | 3];
        return at % 4 === 3 ? (255 * alpha) / count : alpha && ((255 * alpha) / count) * encode(light / alpha);
      });
    },
    /** Blurs frame 0, and compares it with the reference. `untouched` is the worst change far from any motion. */
    judge(blurOptions, count) {
      const reference = self.reference(count);
      const ends = [-0.5, -0.25, 0].map((frame) => self.play(frame, frame));
      const blur = zanzo.addMotionBlur(app, blurOptions);
      const picture = self.play(-3, 0);
      const rests = (at) =>
        range(4).every((c) => ends.every((end) => Math.abs(end[(at & ~3) + c] - reference[(at & ~3) + c]) < 0.01));
      const changed = picture.filter((value, at) => Math.abs(value - reference[at]) > 1.01 && rests(at)).length;
      return {
        psnr: movingPsnr(picture, reference, ends[1]),
        sharpPsnr: movingPsnr(ends[1], reference, ends[1]),
        worst: worstDifference(picture, reference),
        changed,
        ...blur.stats,
      };
    },
  };
  return self;
}

/** A soft-edged disc with a stripe, so that turning shows. */
function ball(color, size = 16) {
  const canvas = Object.assign(document.createElement('canvas'), { width: size + 2, height: size + 2 });
  const pen = canvas.getContext('2d');
  pen.fillStyle = color;
  pen.arc(size / 2 + 1, size / 2 + 1, size / 2, 0, 7);
  pen.fill();
  pen.fillStyle = 'black';
  pen.fillRect(size / 2, 2, 3, size / 2);
  return PIXI.Texture.from(canvas);
}

const sprite = (parent, color, options = {}) =>
  parent.addChild(new PIXI.Sprite({ texture: ball(color, options.size), anchor: 0.5, ...options }));

const square = (parent, tint, options = {}) =>
  parent.addChild(new PIXI.Sprite({ texture: PIXI.Texture.WHITE, width: 8, height: 8, tint, ...options }));

/** Scenery that reaches beyond the view. */
function scenery(parent) {
  const level = parent.addChild(new PIXI.Container());
  const textures = ['#486', '#864', '#668'].map((color) => ball(color, 20));
  for (const at of range(12 * 7))
    level.addChild(
      new PIXI.Sprite({ texture: textures[at % 3], x: 24 * (at % 12) - 48, y: 24 * Math.floor(at / 12) - 24 }),
    );
  return level;
}

function errorOf(work) {
  try {
    work();
  } catch ({ name, code, message }) {
    return { name, code, message };
  }
}

function closeContexts() {
  return apps.splice(0).flatMap((app) => {
    const error = app.renderer.gl.getError();
    app.destroy(true, { children: true });
    return error ? [error] : [];
  });
}

Object.assign(window, { PIXI, zanzo });
window.kit = { game, ball, sprite, square, scenery, errorOf, closeContexts, range, worstDifference };
