import * as zanzo from '../../../src/index.ts';

const FRAME = { time: 1, delta: 1 / 60 };

function timed(pass) {
  return { pass, render: (draw, frame = FRAME) => pass.render(frame, draw) };
}

/** `DrawOrder` draws straight into the bound framebuffer, under depth state of its own choice. */
export const hasBuffers = (name) => name !== 'DrawOrder';
/** `Ghosts` adds to a scene that is already drawn. */
export const drawsWholeFrame = (name) => name !== 'Ghosts';

/** Every pass that wraps a draw function, behind one interface, for the tests of the rules that they share. */
export const PASSES = {
  MotionBlur: (gl, options) => timed(new zanzo.MotionBlur(gl, { subframes: 20, ...options })),
  'MotionBlur, average': (gl, options) =>
    timed(new zanzo.MotionBlur(gl, { subframes: 3, accumulation: 'average', ...options })),
  'MotionBlur, auto': (gl, options) => timed(new zanzo.MotionBlur(gl, { budget: 10_000, ...options })),
  'MotionBlur, in-betweens': (gl, options) =>
    timed(new zanzo.MotionBlur(gl, { subframes: 4, inBetweens: new zanzo.InBetweens(), ...options })),
  'MotionBlur, still layer'(gl, options) {
    const pass = new zanzo.MotionBlur(gl, { subframes: 3, ...options });
    return { pass, render: (draw) => pass.render({ ...FRAME, bounds: [3, 3, 9, 9] }, () => {}, draw ?? null) };
  },
  PointStreaks(gl, options) {
    const pass = new zanzo.PointStreaks(gl, options);
    return {
      pass,
      render: (draw) =>
        pass.render(FRAME, (out) => out.set([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]), draw ?? null),
    };
  },
  Afterimage: (gl, options) => timed(new zanzo.Afterimage(gl, { background: [0, 0, 0, 0], ...options })),
  'Afterimage, feedback': (gl, options) => timed(new zanzo.Afterimage(gl, { mode: 'feedback', ...options })),
  // These scenes have no projection to reverse, so reversed depth has tests of its own.
  ReversedZ(gl, options) {
    const pass = new zanzo.ReversedZ(gl, { clipControl: false, depth: gl?.getContextAttributes().depth, ...options });
    return { pass, render: (draw) => pass.render(draw) };
  },
  WeightedTransparency(gl, options) {
    const pass = new zanzo.WeightedTransparency(gl, options);
    return { pass, render: (draw) => pass.render(draw, () => {}) };
  },
  'Afterimage, from a texture'(gl, options) {
    const blur = new zanzo.MotionBlur(gl, { subframes: 2, ...options });
    const pass = new zanzo.Afterimage(gl, { mode: 'feedback', mix: 'lighten', ...options });
    for (const method of ['dispose', 'syncState']) {
      pass[method] = () => [blur[method](), zanzo.Afterimage.prototype[method].call(pass)];
    }
    return {
      pass,
      render(draw, frame = FRAME) {
        const picture = blur.renderToTexture(frame, draw);
        if (pass.mode !== 'feedback') pass.mode = 'feedback';
        if (picture) pass.renderFrom(frame, picture);
      },
    };
  },
  // One solid ghost of an object that is now gone is the picture of that object.
  Ghosts(gl) {
    const pass = new zanzo.Ghosts(gl, { count: 1, opacity: 1 });
    return {
      pass,
      render: (draw, frame = FRAME) => pass.render(frame, draw && ((ghost) => ghost.index && draw(ghost))),
    };
  },
  DrawOrder(gl) {
    const pass = new zanzo.DrawOrder(gl);
    return {
      pass,
      render(draw) {
        // Some of the scenes are layers at one depth.
        const test = gl.isEnabled(gl.DEPTH_TEST) ? 'enable' : 'disable';
        pass.opaque([1], Number, draw && (() => draw(gl[test](gl.DEPTH_TEST))));
      },
    };
  },
};
