import { describe, expect, test } from 'vitest';
import { useKit } from '../support/browser.js';
import { MISSING_EXTENSIONS } from '../support/page/faults.js';
import { hasBuffers, PASSES } from '../support/page/passes.js';

const inPage = useKit();

describe.each(Object.keys(PASSES))('%s', (name) => {
  test('random state, before the call and inside it, spoils nothing and is left alone', async () => {
    const results = await inPage((name) => {
      const { gl, fill, picture, read } = kit.board(16, 16, { antialias: true, stencil: true });
      const scene = () => fill('vec4(floor(gl_FragCoord.xy) / 16.0, 0.5, 1.0)');
      const plain = picture(scene);
      const { pass, render } = kit.PASSES[name](gl);
      return kit.range(24, (seed) => {
        kit.tidy(gl);
        picture(() => {});
        kit.scramble(gl, seed);
        const before = kit.glState(gl);
        render(() => {});
        const after = kit.glState(gl);
        if (pass.mode === 'feedback') pass.reset();
        render(() => {
          kit.tidy(gl);
          scene();
          kit.scramble(gl, seed + 100);
        });
        const changed = Object.keys(before).filter((key) => `${before[key]}` !== `${after[key]}`);
        return { changed, right: kit.worstDifference(read(), plain) <= 1 };
      });
    }, name);
    expect(results).toEqual(results.map(() => ({ changed: [], right: true })));
  });

  test('each optional extension may be missing, and all of them at once', async () => {
    for (const hide of MISSING_EXTENSIONS) {
      const { worst, errors } = await inPage(
        (name, hide) => {
          const { gl, fill, picture } = kit.board(16, 16, { antialias: true, hide });
          const draw = () => fill('vec4(floor(gl_FragCoord.xy) / 16.0, 0.5, 1.0)');
          const { render } = kit.PASSES[name](gl, { input: 'hdr' });
          const worst = kit.worstDifference(
            picture(() => kit.range(3, () => render(draw))),
            picture(draw),
          );
          return { worst, errors: kit.closeContexts() };
        },
        name,
        hide,
      );
      expect(worst, `${hide}`).toBeLessThanOrEqual(1);
      expect(errors, `${hide}`).toEqual([]);
    }
  });

  test.runIf(hasBuffers(name))(
    'a size of 0, 1 or an odd number draws what there is, and one above the limit is refused',
    async () => {
      const { corners, calls, tooLarge } = await inPage((name) => {
        const { gl, fill, pixel, resize, target } = kit.board(8, 8);
        const { render } = kit.PASSES[name](gl);
        let calls = 0;
        for (const size of [
          [0, 0],
          [5, 0],
        ]) {
          resize(...size);
          render(() => calls++);
        }
        resize(8, 8);
        target(gl.RGBA8);
        const limit = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE));
        gl.viewport(1, 0, limit, 2);
        const tooLarge = kit.thrown(() => render(() => {}));
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        const corners = [
          [1, 1],
          [1, 7],
          [33, 17],
        ].map(([width, height]) => {
          resize(width, height);
          render(() => fill(kit.WHITE));
          return pixel(width - 1, height - 1)[0];
        });
        return { corners, calls, tooLarge };
      }, name);
      expect({ corners, calls }).toEqual({ corners: [255, 255, 255], calls: 0 });
      expect(tooLarge).toMatchObject({ code: 'too-large', message: expect.stringMatching(/The limit is \d+/) });
    },
  );

  test.runIf(hasBuffers(name))(
    'any one allocation may fail: that is an error, state is kept, and the next frame draws',
    async () => {
      const outcomes = await inPage((name) => {
        const { gl, fill, picture } = kit.board(16, 16, { antialias: true });
        fill(kit.BLACK);
        return kit.failEachAllocation(gl, () => {
          const { pass, render } = kit.PASSES[name](gl);
          const before = JSON.stringify(kit.glState(gl));
          const code = kit.thrown(() => render(() => {}))?.code;
          const kept = JSON.stringify(kit.glState(gl)) === before;
          return () => {
            const darkest = Math.min(...picture(() => render(() => fill(kit.WHITE))));
            pass.dispose();
            return [code, kept, darkest];
          };
        });
      }, name);
      expect(outcomes.length).toBeGreaterThan(2);
      expect(outcomes).toEqual(outcomes.map(() => ['allocation-failed', true, 255]));
    },
  );

  test('no option takes NaN, a negative or huge number, or text', async () => {
    const accepted = await inPage((name) => kit.badOptionsAccepted(kit.PASSES[name](kit.board(2, 2).gl).pass), name);
    expect(accepted).toEqual([]);
  });

  test('it draws to an OffscreenCanvas in a worker', async () => {
    const result = await inPage((name) => {
      const worker = kit.startWorker();
      worker.postMessage(name);
      return new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      }).finally(() => worker.terminate());
    }, name);
    expect(result).toEqual({ pixel: [51, 102, 153, 255], error: 0 });
  });
});

test('the page forbids eval', async () => {
  expect(await inPage(() => kit.tryEval())).toBe('EvalError');
});

test('every pass draws again after each of 100 lost contexts: lost before, during or after its frame', async () => {
  const wrong = await inPage(async () => {
    const { gl, clear, pixel } = kit.board(4, 4);
    const passes = Object.entries(kit.PASSES).map(([name, make]) => ({ name, ...make(gl) }));
    const wrong = [];
    for (let round = 0; round < 100; round++) {
      const { render } = passes[round % passes.length];
      const ways = [(lose) => [lose(), render(() => {})], (lose) => render(lose), (lose) => lose(render(() => {}))];
      await kit.loseAndRestore(gl, ways[Math.floor(round / passes.length) % 3]);
      // Compiling every pass's shaders each time would take minutes.
      for (const checked of round === 99 ? passes : [passes[round % passes.length]]) {
        checked.render(() => clear([0.2, 0.4, 0.6, 1]));
        if (`${pixel(1, 1)}` !== '51,102,153,255') wrong.push(`${checked.name} in round ${round}`);
      }
    }
    return wrong;
  });
  expect(wrong).toEqual([]);
});

test('10,000 frames with resizes, option changes and time running both ways leave no error and no object', async () => {
  const { frames, live, most } = await inPage(async () => {
    const { gl, resize, clear } = kit.board(8, 8);
    const seen = kit.watch(gl);
    const { pick, next } = kit.seeded(1);
    const passes = Object.values(kit.PASSES).map((make) => make(gl));
    const CHANGES = {
      samples: [0, 4],
      stencil: [true, false],
      keepDepth: [true, false],
      input: ['display', 'hdr'],
      subframes: [1, 2, 9, 'auto'],
      shutter: [0, 0.5],
      mode: ['feedback', 'translucent-clear'],
      halfLife: [0, 2],
      inBetweens: [null, ...kit.range(20, () => new zanzo.InBetweens())],
      count: [0, 3],
      prePass: [true, false],
    };
    let frames = 0;
    let most = 0;
    for (; frames < 10_000; frames++) {
      const { pass, render } = pick(passes);
      if (next() < 0.01) resize(pick([0, 1, 8, 13]), pick([1, 5, 8]));
      const option = pick(Object.keys(CHANGES));
      if (next() < 0.1 && Object.hasOwn(pass, option)) pass[option] = pick(CHANGES[option]);
      if (next() < 0.01) pass.reset?.();
      render(() => clear(), { time: next(), delta: pick([undefined, 0, 0.02, -0.02]) });
      most = Math.max(most, seen.live.size);
      if (frames % 50 === 0) await kit.nextTask();
    }
    for (const { pass } of passes) pass.dispose();
    return { frames, live: seen.live.size, most };
  });
  expect({ frames, live }).toEqual({ frames: 10_000, live: 0 });
  expect(most).toBeLessThan(600);
});
