import { expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { MISSING_EXTENSIONS } from '../support/page/faults.js';
import { worstDifference } from '../support/reference.js';

const inPage = useKit();

test('it gives a texture with coverage in alpha, and leaves nothing else behind', async () => {
  const { pixels, live, restored } = await inPage(() => {
    const { gl, rect, fill, pixel } = kit.board(8, 1, { antialias: true });
    fill(kit.BLACK);
    gl.viewport(0, 0, 3, 1);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(0, 0, 1, 1);
    const before = JSON.stringify(kit.glState(gl));
    const seen = kit.watch(gl);
    const image = zanzo.bake(gl, { width: 8, height: 1, exposure: 1, phase: 'start' }, (sub) => {
      rect([Math.floor(4 * sub.time), 0, 2, 1], [1, 0.4, 0, 1]);
    });
    const result = { live: seen.live.size, restored: JSON.stringify(kit.glState(gl)) === before };
    gl.viewport(0, 0, 8, 1);
    gl.disable(gl.SCISSOR_TEST);
    fill('texture(image, uv)', { image });
    return { ...result, pixels: [0, 2, 6].flatMap((x) => pixel(x, 0)) };
  });
  expect(
    worstDifference(
      pixels,
      [0.25, 0.5, 0].flatMap((alpha) => [255 * alpha, 102 * alpha, 0, 255 * alpha]),
    ),
  ).toBeLessThan(1);
  expect({ live, restored }).toEqual({ live: 1, restored: true });
});

const SMALL = { width: 3, height: 5, exposure: 1, subframes: 12, samples: 4 };
const BLUE = [51, 102, 153, 255];

test('random state, before the call and inside it, spoils nothing and is left alone', async () => {
  const results = await inPage((options) => {
    const { gl, fill, pixel } = kit.board(8, 8);
    fill(kit.BLACK);
    return kit.range(24, (seed) => {
      kit.scramble(gl, seed);
      const before = JSON.stringify(kit.glState(gl));
      gl.deleteTexture(zanzo.bake(gl, options, () => {}));
      const kept = JSON.stringify(kit.glState(gl)) === before;
      const image = zanzo.bake(gl, options, () => {
        kit.tidy(gl);
        fill([0.2, 0.4, 0.6, 1]);
        kit.scramble(gl, seed + 100);
      });
      kit.tidy(gl);
      fill('texelFetch(image, ivec2(2, 4), 0)', { image });
      return [kept, ...pixel(0, 0)];
    });
  }, SMALL);
  expect(results).toEqual(results.map(() => [true, ...BLUE]));
});

test.each(MISSING_EXTENSIONS.map((hide) => [hide]))('it works without %j', async (hide) => {
  const pixel = await inPage(
    (options, hide) => {
      const { gl, clear, fill, pixel } = kit.board(2, 2, { hide });
      const image = zanzo.bake(gl, { ...options, input: 'hdr' }, () => clear([0.2, 0.4, 0.6, 1]));
      fill('texture(image, uv)', { image });
      return pixel(0, 0);
    },
    SMALL,
    hide,
  );
  expect(worstDifference(pixel, BLUE)).toBeLessThanOrEqual(1);
});

test('whatever goes wrong is a clear error, and leaves state as it was and no object behind', async () => {
  const { misuses, failures } = await inPage((options) => {
    const { gl } = kit.board(2, 2);
    const another = gl.createFramebuffer();
    const seen = kit.watch(gl);
    const before = JSON.stringify(kit.glState(gl));
    const attempt = (changes, draw = () => {}, context = gl) => {
      const error = kit.thrown(() => zanzo.bake(context, { ...options, ...changes }, draw));
      const clean = JSON.stringify(kit.glState(gl)) === before && seen.live.size === 0;
      return `${error?.code ?? error?.message}${clean ? '' : ', and a mess'}`;
    };
    const misuses = [
      attempt({ width: 0 }),
      attempt({ height: NaN }),
      attempt({ exposure: -1 }),
      attempt({ sample: 4 }),
      attempt({ shutter: 1 }),
      attempt({ width: 65536 }),
      attempt({}, () => gl.bindFramebuffer(gl.FRAMEBUFFER, another)),
      attempt({}, async () => {}),
      attempt({}, undefined, document.createElement('canvas').getContext('webgl')),
      attempt({}, () => JSON.parse('{')),
    ];
    const failures = kit.failEachAllocation(gl, () => {
      const outcome = attempt({});
      return () => outcome;
    });
    return { misuses, failures };
  }, SMALL);
  expect(misuses).toEqual([
    ...Array(5).fill('bad-option'),
    'too-large',
    'wrong-framebuffer',
    'bad-argument',
    'not-webgl2',
    expect.stringMatching(/JSON.*\)$/),
  ]);
  expect(new Set(failures)).toEqual(new Set(['allocation-failed']));
});

test('a context that is lost before or during the call gives null', async () => {
  const results = await inPage(async (options) => {
    const { gl } = kit.board(2, 2);
    const results = [];
    await kit.loseAndRestore(gl, (lose) => results.push(...kit.range(2, () => zanzo.bake(gl, options, lose))));
    return [...results, gl.isTexture(zanzo.bake(gl, options, () => {}))];
  }, SMALL);
  expect(results).toEqual([null, null, true]);
});
