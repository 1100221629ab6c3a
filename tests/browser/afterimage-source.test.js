import { expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { range, worstDifference } from '../support/reference.js';

const inPage = useKit();

/** A box of 4 pixels jumps along a row, one half-life a frame, and then goes. Returns the red of each frame. */
const cross = (paper, ink, how = 'source') =>
  inPage(
    (paper, ink, how) => {
      const { gl, row, clear, rect } = kit.board(64, 8, { depth: false });
      const sketch = kit.sketch(64, 8);
      const trails = new zanzo.Afterimage(gl, { mode: 'feedback' });
      const css = (level) => `rgb(${level} ${level} ${level})`;
      const rgba = (level) => [level / 255, level / 255, level / 255, 1];
      return kit.range(16, (step) => {
        const box = [4 * step, 0, step < 4 ? 4 : 0, 8];
        sketch.box(css(paper), 0, 0, 64, 8);
        sketch.box(css(ink), ...box);
        if (how === 'source') trails.renderFrom({ time: step / 10 }, sketch.canvas);
        else trails.render({ time: step / 10 }, () => (clear(rgba(paper)), rect(box, rgba(ink))));
        return row();
      });
    },
    paper,
    ink,
    how,
  );

test.each([
  [0, 255, 'source'],
  [255, 0, 'source'],
  [140, 20, 'source'],
  [255, 0, 'draw function without depth'],
])('on paper of %i, ink of %i from a %s stays whole, and its trail fades all the way', async (paper, ink, how) => {
  const rows = await cross(paper, ink, how);
  const expected = range(64, (x) => (x < 16 ? paper + (ink - paper) / 2 ** (3 - (x >> 2)) : paper));
  expect(worstDifference(rows[3], expected)).toBeLessThanOrEqual(1);
  expect(rows[15]).toEqual(range(64, () => paper));
});

test.each([0, 3])('a striped object is whole on scenery that scrolls by %i, and leaves a trail on it', async (pan) => {
  const { shown, drawn, before } = await inPage((pan) => {
    const { gl, row } = kit.board(64, 4);
    const { canvas, box } = kit.sketch(64, 4);
    const trails = new zanzo.Afterimage(gl, { mode: 'feedback' });
    const frames = kit.range(4, (step) => {
      for (let tile = 0; tile < 20; tile++) box(`rgb(${70 + ((37 * tile) % 110)} 0 0)`, 4 * tile - pan * step, 0, 4, 4);
      for (let x = 0; step > 0 && x < 8; x++) box(x % 2 ? '#f00' : '#000', 20 + (5 - pan) * step + x, 0, 1, 4);
      trails.renderFrom({ time: step / 10, shift: [-pan, 0] }, canvas);
      return kit.shownBy(canvas).filter((_, at) => at < 256 && at % 4 === 0);
    });
    return { shown: row(), drawn: frames[3], before: frames[2] };
  }, pan);
  const left = 35 - 3 * pan;
  expect(shown.slice(left)).toEqual(drawn.slice(left));
  const trail = range(5, (x) => (drawn[left - 5 + x] + before[left - 5 + x + pan]) / 2);
  expect(worstDifference(shown.slice(left - 5, left), trail)).toBeLessThanOrEqual(1);
});

test.each(['canvas', 'OffscreenCanvas', 'ImageData', 'ImageBitmap', 'straight ImageBitmap', 'image', 'VideoFrame'])(
  "a still %s is unchanged, whatever the game's state, and so is that state",
  async (kind) => {
    const { error, before, after } = await inPage(async (kind) => {
      const { gl, canvas } = kit.board(16, 8);
      const sketch = kit.sketch(16, 8);
      sketch.box('#f80', 0, 0, 9, 3);
      sketch.box('rgba(0, 100, 255, 0.4)', 5, 2, 9, 3);
      const source = await kit.SOURCE_KINDS[kind](sketch.canvas);
      const unpacking = {
        UNPACK_FLIP_Y_WEBGL: true,
        UNPACK_PREMULTIPLY_ALPHA_WEBGL: false,
        UNPACK_COLORSPACE_CONVERSION_WEBGL: gl.NONE,
        UNPACK_ALIGNMENT: 8,
        UNPACK_ROW_LENGTH: 3,
        UNPACK_SKIP_PIXELS: 2,
        UNPACK_SKIP_ROWS: 1,
      };
      for (const name in unpacking) gl.pixelStorei(gl[name], unpacking[name]);
      const bound = { PIXEL_UNPACK_BUFFER_BINDING: gl.createBuffer(), TEXTURE_BINDING_2D: gl.createTexture() };
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, bound.PIXEL_UNPACK_BUFFER_BINDING);
      gl.bindTexture(gl.TEXTURE_2D, bound.TEXTURE_BINDING_2D);
      const state = { ...unpacking, ...bound };
      const kept = () => Object.keys(state).filter((name) => gl.getParameter(gl[name]) === state[name]);

      const before = kept();
      const trails = new zanzo.Afterimage(gl, { mode: 'feedback' });
      for (const time of [0, 0.1]) trails.renderFrom({ time }, source);
      source.close?.();
      return { error: kit.worstDifference(kit.storedBy(canvas), kit.shownBy(sketch.canvas)), before, after: kept() };
    }, kind);
    expect(error).toBeLessThanOrEqual(1);
    expect(before).toHaveLength(9);
    expect(after).toEqual(before);
  },
);

test.each([
  [{}, {}, [102, 51, 0, 102]],
  [{ premultipliedAlpha: false }, {}, [255, 128, 0, 102]],
  [{ alpha: false }, {}, [102, 51, 0, 255]],
  [{}, { input: 'linear', output: 'display' }, [102, 51, 0, 102]],
])('on a canvas with %j and the options %j, a source fills the viewport', async (attributes, options, color) => {
  const [inside, below, outside] = await inPage(
    (attributes, options) => {
      const { gl, pixel } = kit.board(32, 32, attributes);
      const sketch = kit.sketch(4, 4);
      sketch.box('rgba(255, 128, 0, 0.4)', 0, 0, 4, 2);
      gl.viewport(8, 16, 24, 16);
      new zanzo.Afterimage(gl, { mode: 'feedback', ...options }).renderFrom({ time: 0 }, sketch.canvas);
      return [pixel(31, 28), pixel(31, 18), pixel(7, 28)];
    },
    attributes,
    options,
  );
  expect(worstDifference(inside, color)).toBeLessThanOrEqual(1);
  expect([below[0], outside[0]]).toEqual([0, 0]);
});

test('a source that is refused leaves the trails as they were', async () => {
  const { messages, red } = await inPage(() => {
    const { gl, pixel } = kit.board(4, 4);
    const { canvas, box } = kit.sketch(4, 4);
    const trails = new zanzo.Afterimage(gl, { mode: 'feedback', mix: 'lighten' });
    box('#c80000', 0, 0, 4, 4);
    trails.renderFrom({ time: 0 }, canvas);
    const messages = [kit.sketch(0, 0).canvas, 'canvas'].map(
      (source) => kit.thrown(() => trails.renderFrom({ time: 0.05 }, source)).message,
    );
    box('#000', 0, 0, 4, 4);
    trails.renderFrom({ time: 0.1 }, canvas);
    return { messages, red: pixel(0, 0)[0] };
  });
  expect(messages).toEqual([expect.stringMatching(/empty/), expect.stringMatching(/a WebGLTexture, or a canvas/)]);
  expect(red).toBe(100);
});
