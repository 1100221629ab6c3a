import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { worstDifference } from '../support/reference.js';

const inPage = useKit();
const near = (actual, expected) => expect(worstDifference(actual, expected), `${actual}`).toBeLessThanOrEqual(1);

describe.each([false, true])('MSAA %s', (antialias) => {
  test('each copy is one even layer, fainter with age, and the live scene hides it', async () => {
    const row = await inPage((antialias) => {
      const { gl, clear, rect, row } = kit.board(20, 2, { antialias });
      gl.enable(gl.DEPTH_TEST);
      // Far to near, so that every one of the overlapping parts passes the depth test.
      const drawObject = (time) =>
        [0.6, 0.5, 0.4].forEach((depth, part) => rect([4 * time, 0, 3 - part, 2], kit.WHITE, { depth }));
      clear();
      drawObject(4);
      rect([9, 0, 1, 2], [0.2, 0, 0, 1], { depth: 0.1 });
      rect([10, 0, 1, 2], [0.2, 0, 0, 1], { depth: 0.9 });
      new zanzo.Ghosts(gl, { count: 4, spacing: 1, opacity: 0.8 }).render({ time: 4 }, (ghost) =>
        drawObject(ghost.time),
      );
      // The ghosts left no depth behind.
      rect([0, 0, 1, 2], [0.6, 0, 0, 1], { depth: 0.99 });
      return row();
    }, antialias);
    near(row, [153, 51, 51, 0, 102, 102, 102, 0, 153, 51, 153 + 0.4 * 51, 0, 204, 204, 204, 0, 255, 255, 255, 0]);
  });

  test('a ghost that pokes through the live object leaves it alone, and one well in front shows', async () => {
    const reds = await inPage((antialias) => {
      const { gl, clear, fill, pixel } = kit.board(2, 2, { antialias });
      const ghosts = new zanzo.Ghosts(gl, { count: 1, spacing: 1 });
      gl.enable(gl.DEPTH_TEST);
      return [0.9, 0.895, 0.8].map((pastDepth) => {
        const draw = ({ time }) => fill(time < 1 ? kit.BLACK : kit.WHITE, { depth: time < 1 ? pastDepth : 0.9 });
        draw({ time: 1 }, clear());
        ghosts.render({ time: 1 }, draw);
        return pixel(0, 0)[0];
      });
    }, antialias);
    near(reds, [255, 255, 127.5]);
  });

  test.each(['LESS', 'LEQUAL', 'no depth test'])('an object at rest is unchanged (%s)', async (comparison) => {
    const worst = await inPage(
      (antialias, comparison) => {
        const { gl, clear, rect, read } = kit.board(16, 16, { antialias });
        if (gl[comparison]) gl.enable(gl.DEPTH_TEST, gl.depthFunc(gl[comparison]));
        const drawObject = () => rect([4, 4, 8, 8], [1, 0.5, 0, 1], { angle: 0.4 });
        const plain = read(drawObject(clear()));
        new zanzo.Ghosts(gl, { tint: [0, 0, 1] }).render({ time: 1 }, drawObject);
        return kit.worstDifference(read(), plain);
      },
      antialias,
      comparison,
    );
    expect(worst).toBe(0);
  });
});

test.each([true, false])('a sprite stays on top of its tinted ghosts (depth buffer %s)', async (depth) => {
  const pixels = await inPage((depth) => {
    const { gl, clear, rect, pixel } = kit.board(8, 1, { depth, alpha: false });
    const drawSprite = (time) => {
      rect([2 * time, 0, 4, 1], kit.WHITE);
      rect([2 * time, 0, 1, 1], kit.BLACK);
    };
    drawSprite(1, clear());
    new zanzo.Ghosts(gl, { count: 1, spacing: 1, opacity: 0.8, tint: [0, 0.5, 1] }).render({ time: 1 }, (ghost) =>
      drawSprite(ghost.time),
    );
    return kit.range(4, (x) => pixel(x, 0).slice(0, 3)).flat();
  }, depth);
  near(pixels, [0, 51, 102, 0, 102, 204, 0, 0, 0, 255, 255, 255]);
});

test('after reset(), ghosts come back one by one', async () => {
  const times = await inPage(() => {
    const ghosts = new zanzo.Ghosts(kit.board(2, 2).gl, { count: 2, spacing: 1 });
    return [5, 6, 7.5, 8.5].map((time) => {
      if (time === 6) ghosts.reset();
      const past = [];
      ghosts.render({ time }, (ghost) => ghost.index > 0 && past.push(ghost.time));
      return past;
    });
  });
  expect(times).toEqual([[3, 4], [], [6.5], [6.5, 7.5]]);
});

test("the game's state is as it was, and a steady frame makes nothing and never stalls", async () => {
  const { before, after, steady } = await inPage(() => {
    const { gl } = kit.board(4, 4, { antialias: true });
    gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE, gl.ZERO, gl.ONE);
    gl.blendEquation(gl.FUNC_SUBTRACT);
    const before = kit.glState(gl);
    const seen = kit.watch(gl);
    const ghosts = new zanzo.Ghosts(gl);
    ghosts.render({ time: 1 }, () => {});
    Object.assign(seen, { made: 0, stalls: [] });
    ghosts.render({ time: 2 }, () => {});
    ghosts.dispose();
    const steady = { made: seen.made, stalls: [...seen.stalls], live: seen.live.size };
    return { before, after: kit.glState(gl), steady };
  });
  expect(after).toEqual(before);
  expect(steady).toEqual({ made: 0, stalls: [], live: 0 });
});

test.each([false, true])(
  'bounds give the same picture, and none of it when out of view (MSAA %s)',
  async (antialias) => {
    const { worst, effect, outOfView } = await inPage((antialias) => {
      const { gl, rect, clear, read } = kit.board(48, 24, { antialias });
      const ghosts = new zanzo.Ghosts(gl, { count: 2, spacing: 1 });
      const draw = ({ time }) => rect([28 + 8 * time, 9, 6, 6], kit.WHITE, { angle: 0.4 });
      gl.enable(gl.DEPTH_TEST);
      const [whole, bounded, none] = [undefined, [10, 7, 26, 10], [50, 0, 9, 9]].map((bounds) => {
        draw({ time: 0 }, clear());
        return read(ghosts.render({ time: 0, bounds }, draw));
      });
      return {
        worst: kit.worstDifference(bounded, whole),
        effect: kit.worstDifference(whole, none),
        outOfView: ghosts.stats.ghosts,
      };
    }, antialias);
    expect({ worst, outOfView }).toEqual({ worst: 0, outOfView: 0 });
    expect(effect).toBeGreaterThan(100);
  },
);
