import { once } from 'node:events';
import { createServer } from 'node:http';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { useKit } from '../support/browser.js';

/* global scene, FRAME, withBlur, errorOf */
const inPage = useKit();

beforeAll(() =>
  inPage(() => {
    /** Nothing in it is the same upside down, and it has opaque, translucent and empty parts. */
    window.scene = (width = 48, height = 12) => {
      const { canvas, box, clear } = kit.sketch(width, height);
      return ({ time }) => {
        clear();
        box('#204060', 0, 0, 48, 3);
        box('#ffe010', 30 * time, 1, 6.5, 5);
        box('rgba(255, 40, 0, 0.4)', 40 - 35 * time, 4, 8, 6);
        return canvas;
      };
    };
    window.FRAME = { time: 1, delta: 1 };
    window.withBlur = async (options, use) => {
      const blur = new zanzo.CanvasBlur(options);
      try {
        return await use(blur);
      } finally {
        blur.dispose();
      }
    };
    /** How far the frame is from the mean of what `draw` shows at the times at which it was called. */
    window.errorOf = async (blur, draw, toSource = (canvas) => canvas) => {
      const [pictures, weights] = [[], []];
      let source;
      await blur.render(FRAME, async (sub) => {
        source?.close?.();
        const canvas = draw(sub);
        pictures.push(kit.shownBy(canvas));
        weights.push(sub.weight);
        return (source = await toSource(canvas));
      });
      source.close?.();
      // As a recorder does, read it after the browser has had the chance to drop it.
      await new Promise(requestAnimationFrame);
      const stored = kit.storedBy(blur.canvas);
      if (stored.some((value, at) => value > stored[at | 3])) throw new Error('Colour exceeds alpha.');
      return kit.worstDifference(stored, kit.meanOfCovered(pictures, weights));
    };
  }),
);

describe('the picture is within 1 level of the exact mean', () => {
  test.each([{}, { subframes: 1 }, { subframes: 11, curve: 'triangle' }, { subframes: 200, shutter: 1 }])(
    'with the options %j',
    async (options) => {
      expect(await inPage((options) => withBlur(options, (blur) => errorOf(blur, scene())), options)).toBeLessThan(1);
    },
  );

  test.each(['OffscreenCanvas', 'ImageData', 'ImageBitmap', 'straight ImageBitmap', 'image', 'VideoFrame'])(
    'from %s',
    async (kind) => {
      const run = (kind) => withBlur({ subframes: 10 }, (blur) => errorOf(blur, scene(), kit.SOURCE_KINDS[kind]));
      expect(await inPage(run, kind)).toBeLessThan(1);
    },
  );

  test.each([true, false])('from a WebGL1 game, premultiplied: %s', async (premultipliedAlpha) => {
    const error = await inPage((premultipliedAlpha) => {
      const gl = document.createElement('canvas').getContext('webgl', { premultipliedAlpha });
      Object.assign(gl.canvas, { width: 32, height: 8 });
      gl.enable(gl.SCISSOR_TEST);
      const draw = ({ time }) => {
        gl.scissor(0, 0, 32, 8);
        gl.clearColor(0, 0, 0, 0);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.scissor(Math.round(20 * time), 0, 6, 3);
        gl.clearColor(0.6, 0.2, 0, 0.6);
        gl.clear(gl.COLOR_BUFFER_BIT);
        return gl.canvas;
      };
      return withBlur({}, (blur) => errorOf(blur, draw));
    }, premultipliedAlpha);
    expect(error).toBeLessThan(1);
  });
});

test('half white and half black is 188', async () => {
  const pixel = await inPage(() =>
    withBlur({}, async (blur) => {
      const { canvas, box } = kit.sketch(1, 1);
      await blur.render(FRAME, ({ index }) => (box(index % 2 ? '#fff' : '#000', 0, 0, 1, 1), canvas));
      return kit.shownBy(blur.canvas);
    }),
  );
  expect(pixel).toEqual([188, 188, 188, 255]);
});

test('it works in a worker', async () => {
  const pixel = await inPage(async () => {
    const worker = kit.startCanvasWorker();
    const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
    const pixel = kit.shownBy(data);
    worker.terminate();
    return pixel;
  });
  expect(pixel).toEqual([188, 0, 0, 255]);
});

test.each([
  [{ subframes: 4 }, 1, [1.625, 1.75, 1.875, 2]],
  [{ subframes: 4 }, -1, [2, 2.125, 2.25, 2.375]],
  [{ subframes: 2, exposure: 4, phase: 'center' }, 1, [1, 3]],
  [{}, 0, [2]],
])('with %j and delta %f, sub-frames come one at a time, at %j', async (options, delta, times) => {
  const calls = await inPage(
    (options, delta) =>
      withBlur(options, async (blur) => {
        const [draw, calls] = [scene(), []];
        await blur.render({ time: 2, delta }, async (sub) => {
          calls.push(sub);
          await new Promise((resolve) => setTimeout(resolve));
          calls.push('drawn');
          return draw(sub);
        });
        return calls;
      }),
    options,
    delta,
  );
  const count = times.length;
  expect(calls).toEqual(times.flatMap((time, index) => [{ time, index, count, weight: 1 / count }, 'drawn']));
});

test('frames are the same in any order, and whatever size came before', async () => {
  const [first, again, other, sizes] = await inPage(() =>
    withBlur({}, async (blur) => {
      const sizes = [];
      const frameAt = async (time, draw = scene()) => {
        await blur.render({ time, delta: 0.5 }, draw);
        sizes.push(`${blur.canvas.width}×${blur.canvas.height}`);
        return kit.shownBy(blur.canvas);
      };
      const first = await frameAt(0.5);
      const other = await frameAt(1);
      await frameAt(0.1, scene(7, 90));
      return [first, await frameAt(0.5), other, sizes];
    }),
  );
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect(sizes).toEqual(['48×12', '48×12', '7×90', '48×12']);
});

describe('a frame that fails', () => {
  /** `spoil` is the source of a function that gives the 10th sub-frame of a frame of another size. */
  const failWith = (spoil, argument) =>
    inPage(
      `withBlur({}, async (blur) => {
        await blur.render(FRAME, scene());
        const before = kit.shownBy(blur.canvas);
        const [draw, control] = [scene(20, 20), new AbortController()];
        const spoil = () => (${spoil})({ blur, control, argument: ${JSON.stringify(argument)} });
        const frame = blur.render(FRAME, (sub) => (sub.index === 9 ? spoil() : draw(sub)), { signal: control.signal });
        const message = await kit.refusal(frame);
        const kept = String(kit.shownBy(blur.canvas)) === String(before);
        return { message, kept, recovers: (await errorOf(blur, scene(20, 20), createImageBitmap)) < 1 };
      })`,
    );
  const refused = (message) => ({ message: expect.stringMatching(message), kept: true, recovers: true });

  test.each([
    ['no source', () => {}, /bad-argument: .*source is undefined. It must be a canvas/],
    ['a context', () => kit.sketch(20, 20).pen, /source is \[object CanvasRenderingContext2D\]/],
    ['an empty canvas', () => kit.sketch(0, 20).canvas, /bad-argument: .*empty.*0×20/],
    ['an empty video', () => document.createElement('video'), /empty.*has not loaded/],
    ['an empty image', () => new Image(20, 20), /empty/],
    [
      'a closed bitmap',
      () => createImageBitmap(new ImageData(20, 20)).then((bitmap) => (bitmap.close(), bitmap)),
      /empty/,
    ],
    ['another size', () => kit.sketch(20, 21).canvas, /bad-argument: .*changed size.*20×20 to 20×21/],
    ['an error of the game', () => Promise.reject(new RangeError('oops')), /RangeError: oops/],
    ['a second render', ({ blur }) => blur.render(FRAME, scene()), /reentered/],
    ['an abort', ({ control }) => (control.abort(), kit.sketch(20, 20).canvas), /AbortError/],
    ['an abort of a draw that hangs', ({ control }) => new Promise(() => setTimeout(() => control.abort())), /Abort/],
  ])('by %s says so, keeps the last picture, and spoils no later frame', async (_, spoil, message) => {
    expect(await failWith(spoil)).toEqual(refused(message));
  });

  test.each(['image', 'canvas'])('by a tainted %s does too', async (kind) => {
    const png = PNG.sync.write(new PNG({ width: 20, height: 20 }));
    const server = createServer((_, response) => response.setHeader('content-type', 'image/png').end(png));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const spoil = async ({ argument: { kind, src } }) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const { canvas, pen } = kit.sketch(20, 20);
      pen.drawImage(image, 0, 0);
      return { image, canvas }[kind];
    };
    const src = `http://127.0.0.1:${server.address().port}/`;
    expect(await failWith(spoil, { kind, src })).toEqual(refused(/bad-argument: .*tainted.*CORS/));
  });
});

test('a timer can abort draws that never wait, and an aborted signal draws nothing', async () => {
  const outcome = await inPage(() =>
    withBlur({}, async (blur) => {
      const [draw, signal] = [scene(), AbortSignal.timeout(1)];
      const record = async () => {
        for (;;) await blur.render(FRAME, draw, { signal });
      };
      const never = () => Promise.reject(new Error('It drew.'));
      return [await kit.refusal(record()), await kit.refusal(blur.render(FRAME, never, { signal }))];
    }),
  );
  expect(outcome).toEqual([expect.stringMatching(/^TimeoutError/), expect.stringMatching(/^TimeoutError/)]);
});

test('a lost context is an error, also if it is back before the frame ends, and the next frame is right', async () => {
  const { message, error } = await inPage(() =>
    withBlur({}, async (blur) => {
      const loser = blur.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const event = (name) => new Promise((resolve) => blur.canvas.addEventListener(name, () => setTimeout(resolve)));
      const draw = scene();
      const frame = blur.render(FRAME, async (sub) => {
        if (sub.index !== 9) return draw(sub);
        await Promise.all([event('webglcontextlost'), loser.loseContext()]);
        await Promise.all([event('webglcontextrestored'), loser.restoreContext()]);
        return draw(sub);
      });
      return { message: await kit.refusal(frame), error: await errorOf(blur, draw) };
    }),
  );
  expect(message).toMatch(/^context-lost/);
  expect(error).toBeLessThan(1);
});

test('misuse is refused by name', async () => {
  const { accepted, messages } = await inPage(() =>
    withBlur({}, async (blur) => {
      const attempts = [
        () => blur.render({ time: 1 }, scene()),
        () => blur.render(FRAME, scene()({ time: 0 })),
        () => blur.render(FRAME, scene(), { signal: new AbortController() }),
        async () => (blur.subframes = 'auto'),
        () => blur.render(FRAME, () => new ImageData(70000, 1)),
        () => blur.render(FRAME, (sub) => (blur.dispose(), scene()(sub))),
      ];
      const [accepted, messages] = [kit.badOptionsAccepted(blur), []];
      for (const attempt of attempts) messages.push(await kit.refusal(attempt()));
      return { accepted, messages };
    }),
  );
  expect(accepted).toEqual([]);
  const expected = [/delta is undefined/, /draw is/, /signal is/, /subframes is 'auto'/, /^too-large/, /^disposed/];
  expect(messages).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
