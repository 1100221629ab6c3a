import { describe, expect, test } from 'vitest';
import { onRenderers, useKit } from '../support/browser.js';
import { encode, range, worstDifference } from '../support/reference.js';

// llvmpipe where there is one: these pictures need hundreds of draws, and it is several times faster.
onRenderers(['llvmpipe'], (inPage) => {
  /** PSNR against 256 plain draws, of in-betweens from each of `counts`, and of as many plain draws. */
  const scores = (name, counts, { antialias = false, marked = true, time = 0 } = {}) =>
    inPage(
      (name, counts, antialias, marked, time) => {
        const { gl, picture } = kit.board(384, 216, { antialias });
        const renderer = new kit.Renderer(gl, kit.WORLDS[name]);
        const loop = kit.plainLoop(gl, gl.RGBA32F);
        const plain = (count) => picture(() => loop((offset) => renderer.draw(time + offset), count));
        const [reference, sharp] = [256, 1].map(plain);
        const inBetweens = new zanzo.InBetweens({ viewProjectionAt: (out, at) => renderer.viewProjectionAt(out, at) });
        return counts.map((subframes) => {
          const blur = new zanzo.MotionBlur(gl, { shutter: 1, phase: 'center', spacing: 0.5, subframes, inBetweens });
          const draw = (sub) => (marked ? renderer.drawWithMotion(sub) : renderer.draw(sub.time));
          const [between, without] = [picture(() => blur.render({ time, delta: 1 }, draw)), plain(subframes)];
          return {
            between: kit.movingPsnr(between, reference, sharp),
            plain: kit.movingPsnr(without, reference, sharp),
          };
        });
      },
      name,
      counts,
      antialias,
      marked,
      time,
    );

  test.each(['cube', 'swarm', 'pan', 'wheel', 'fence', 'corridor'])(
    '%s: far better than plain draws, and more draws converge',
    async (name) => {
      const results = await scores(name, [2, 4, 8, 24]);
      expect(results[1].between).toBeGreaterThan(results[1].plain + 6);
      // Lower than at 1080p, as edges that are off by a fraction of a pixel count for more here.
      expect(results[2].between).toBeGreaterThan(34);
      // Above 47 dB, about one level, what is left is filtering, which more draws do not steadily lessen.
      for (const index of [1, 2, 3])
        expect(results[index].between).toBeGreaterThan(Math.min(results[index - 1].between, 47));
    },
  );

  test('a still layer is smeared by a moving camera, under movers that are redrawn', async () => {
    const [layered, unsmeared, calls] = await inPage(() => {
      const { gl, picture } = kit.board(384, 216);
      const world = kit.WORLDS.pan;
      const [renderer, movers] = [world, { ...world, scenery: [] }].map((part) => new kit.Renderer(gl, part));
      movers.clear = () => {};
      const loop = kit.plainLoop(gl, gl.RGBA32F);
      const [reference, sharp] = [256, 1].map((count) => picture(() => loop((time) => renderer.draw(time), count)));
      const inBetweens = new zanzo.InBetweens({ viewProjectionAt: (out, at) => renderer.viewProjectionAt(out, at) });
      const blur = new zanzo.MotionBlur(gl, { shutter: 1, phase: 'center', subframes: 4, inBetweens });
      const score = (...args) =>
        kit.movingPsnr(
          picture(() => blur.render(...args)),
          reference,
          sharp,
        );
      const calls = [];
      const drawStill = ({ time }) => renderer.drawScenery(calls.push(time));
      const frame = { time: 0, delta: 1 };
      const drawMovers = (sub) => movers.drawWithMotion(sub);
      const layered = [undefined, [3, 5, 378, 208]].map((bounds) => score({ ...frame, bounds }, drawMovers, drawStill));
      inBetweens.viewProjectionAt = null;
      return [layered, score(frame, drawMovers, renderer.drawScenery), calls];
    });
    expect(calls).toEqual([0, 0]);
    expect(Math.min(...layered)).toBeGreaterThan(Math.max(unsmeared + 2, 33));
  });

  test('with MSAA too', async () => {
    const [{ between, plain }] = await scores('swarm', [4], { antialias: true });
    expect(between).toBeGreaterThan(plain + 12);
  });

  test.each(['swarm', 'pan'])(
    '%s: objects with no motion data are within 1 dB of plain draws, or better',
    async (name) => {
      for (const { between, plain } of await scores(name, [3, 8], { marked: false }))
        expect(between).toBeGreaterThan(plain - 1);
    },
  );

  test('quality holds from frame to frame', async () => {
    const series = [];
    for (const time of [0.1, 0.2, 0.3, 0.4]) series.push((await scores('swarm', [4], { time }))[0].between);
    expect(Math.max(...series) - Math.min(...series)).toBeLessThan(2);
  });
});

describe('exact profiles', () => {
  const inPage = useKit();

  /** A white bar, 16 px wide, moves 32 px over stripes, behind a still post. Returns a row of RGBA. */
  const bar = (options, { mode = 'standard', attributes = {}, byCamera = false, stripes = 0.4, alpha = 1 } = {}) =>
    inPage(
      (options, mode, attributes, byCamera, stripes, alpha) => {
        const { gl, depth, quad, read, clear } = kit.space(mode, 128, attributes);
        const camera = (out, time) =>
          depth.ortho(out, byCamera ? -32 * time : 0, 128 - (byCamera ? 32 * time : 0), -64, 64, 1, 9);
        const matrix = (time, shift = 0) => kit.mat4.translate([], camera([], time), [shift, 0, 0]);
        const blur = new zanzo.MotionBlur(gl, { shutter: 1, subframes: 2, spacing: 1, reversedZ: depth, ...options });
        blur.inBetweens = new zanzo.InBetweens({ viewProjectionAt: camera, instants: 16 });
        const times = [];
        blur.render({ time: 0, delta: 1 }, (sub) => {
          times.push([sub.before, sub.time, sub.after]);
          clear([0, 0, 0, alpha]);
          if (byCamera) return quad([64, 0, -5], 8, kit.WHITE, { matrix: matrix(sub.time) });
          const [before, now, after] = times.at(-1).map((time) => matrix(time, 32 * time));
          sub.withMotion(() => quad([64, 0, -5], 8, kit.WHITE, { matrix: now, before, after }));
          const code = `if (int(gl_FragCoord.x) % 2 == 0) discard`;
          if (stripes) quad([64, 0, -8], 64, [stripes, stripes, stripes, 1], { matrix: matrix(0), code });
          if (stripes) quad([100, 0, -2], 2, kit.BLUE, { matrix: matrix(0) });
        });
        return { times, row: read(0, 64, 128, 1), used: blur.stats.inBetweens };
      },
      options,
      mode,
      attributes,
      byCamera,
      stripes,
      alpha,
    );

  /** The share of an exposure from `opening` on for which the bar covers pixel x. */
  const coverage = (x, opening = -1, weight = () => 1) => {
    const instants = range(1024, (step) => (step + 0.5) / 1024);
    const covering = instants.filter((at) => Math.abs(x + 0.5 - 64 - 32 * (opening + at)) < 8);
    const total = (list) => list.reduce((sum, at) => sum + weight(at), 0);
    return total(covering) / total(instants);
  };
  const lightOf = (row, channel = 0) => range(128, (x) => ((row[4 * x + channel] / 255 + 0.055) / 1.055) ** 2.4);

  test.each(['standard', 'clip-control', 'frag-depth'])(
    "%s: the camera's motion alone gives the ramp",
    async (mode) => {
      const { row, times } = await bar({}, { mode, byCamera: true });
      expect(times).toEqual([
        [-1, -0.75, -0.5],
        [-0.5, -0.25, 0],
      ]);
      expect(
        worstDifference(
          lightOf(row),
          range(128, (x) => coverage(x)),
        ),
      ).toBeLessThan(0.04);
    },
  );

  test.each([
    ['end', -1],
    ['center', -0.5],
    ['start', 0],
  ])('phase %s covers exactly its interval', async (phase, opening) => {
    const { row } = await bar({ phase }, { stripes: 0, mode: 'clip-control' });
    expect(
      worstDifference(
        lightOf(row),
        range(128, (x) => coverage(x, opening)),
      ),
    ).toBeLessThan(0.04);
  });

  test('the curve applies within each slice', async () => {
    const { row } = await bar({ curve: 'triangle' }, { stripes: 0 });
    const triangle = (at) => 1 - Math.abs(2 * at - 1);
    expect(
      worstDifference(
        lightOf(row),
        range(128, (x) => coverage(x, -1, triangle)),
      ),
    ).toBeLessThan(0.04);
  });

  test.each([{}, { antialias: true }])(
    'stripes show through the smear, and what is still stays exact (%j)',
    async (attributes) => {
      const { row } = await bar({ subframes: 3 }, { attributes });
      const behind = (x) => (x % 2 ? ((0.4 + 0.055) / 1.055) ** 2.4 : 0);
      const expected = range(128, (x) => coverage(x) + (1 - coverage(x)) * behind(x));
      expect(worstDifference(lightOf(row).slice(20, 76), expected.slice(20, 76))).toBeLessThan(0.06);
      for (const x of [...range(20), ...range(20, (index) => 76 + index)])
        expect(row[4 * x]).toBe(Math.round(255 * encode(behind(x))));
      expect(row.slice(4 * 99, 4 * 100)).toEqual([0, 0, 255, 255]);
    },
  );

  test('over nothing, the smear is coverage', async () => {
    const { row } = await bar({}, { stripes: 0, alpha: 0 });
    const alphas = row.filter((_, at) => at % 4 === 3);
    expect(
      worstDifference(
        alphas,
        range(128, (x) => 255 * coverage(x)),
      ),
    ).toBeLessThan(10);
    expect(
      worstDifference(
        row.filter((_, at) => at % 4 === 0),
        alphas,
      ),
    ).toBeLessThanOrEqual(1);
  });

  test('without float targets the draws are summed as they are, and stats say so', async () => {
    const { used, times } = await bar(
      {},
      { attributes: { hide: ['EXT_color_buffer_float', 'EXT_color_buffer_half_float'] } },
    );
    expect({ used, times }).toEqual({
      used: false,
      times: [
        [-0.5, -0.5, -0.5],
        [0, 0, 0],
      ],
    });
  });

  test.each([
    ['an offset viewport', {}, 40],
    ['no depth buffer', { depth: false }, 0],
  ])('a sliding camera blurs a 2D scene with %s', async (_, attributes, left) => {
    const row = await inPage(
      (attributes, left) => {
        const { gl, clear, rect, read } = kit.board(170, 20, attributes);
        const viewProjectionAt = (out, time) => kit.mat4.ortho(out, -32 * time, 128 - 32 * time, 0, 8, -1, 1);
        const inBetweens = new zanzo.InBetweens({ viewProjectionAt, instants: 16 });
        const blur = new zanzo.MotionBlur(gl, { shutter: 1, subframes: 2, spacing: 1, inBetweens });
        gl.viewport(left, 11, 128, 8);
        blur.render({ time: 0, delta: 1 }, (sub) => {
          clear();
          rect([56 + 32 * sub.time, 0, 16, 8], kit.WHITE);
        });
        return read(left, 14, 128, 1);
      },
      attributes,
      left,
    );
    expect(
      worstDifference(
        lightOf(row),
        range(128, (x) => coverage(x)),
      ),
    ).toBeLessThan(0.04);
  });

  test('an unlimited budget draws plainly for no motion, and otherwise smears a draw for every `spacing` pixels', async () => {
    const frames = await inPage(() => {
      const blur = new zanzo.MotionBlur(kit.board(8, 8).gl, {
        shutter: 1,
        budget: Infinity,
        inBetweens: new zanzo.InBetweens(),
      });
      return [0, 6, 32].map((motion) => {
        blur.render({ time: 0, delta: 1, motion }, () => {});
        return [blur.stats.subframes, blur.stats.inBetweens, blur.stats.shutter];
      });
    });
    expect(frames).toEqual([
      [1, false, 1],
      [3, true, 1],
      [16, true, 1],
    ]);
  });
});

describe('compiling', () => {
  const inPage = useKit();

  test('under a budget, frames are plain until the shaders have compiled in the background', async () => {
    const { before, after, compiledLater, live } = await inPage(async () => {
      const { gl, clear } = kit.board(8, 8);
      const seen = kit.watch(gl);
      // SwiftShader lacks the extension, and this one finishes when the test says so.
      let finished = false;
      const { getExtension, getProgramParameter, linkProgram } = gl;
      gl.getExtension = (name) =>
        name === 'KHR_parallel_shader_compile' ? { COMPLETION_STATUS_KHR: -1 } : getExtension(name);
      gl.getProgramParameter = (program, name) => (name === -1 ? finished : getProgramParameter(program, name));
      const compiledLater = [];
      gl.linkProgram = (program) => {
        const sources = gl.getAttachedShaders(program).map((shader) => gl.getShaderSource(shader));
        if (finished && /mostTaps/.test(sources)) compiledLater.push(program);
        linkProgram.call(gl, program);
      };

      const blur = new zanzo.MotionBlur(gl, { inBetweens: new zanzo.InBetweens(), budget: 10_000, maxSubframes: 4 });
      const play = async () => {
        for (let frame = 0; frame < 40 && !blur.stats.inBetweens; frame++) {
          blur.render({ time: 0, delta: 1, motion: 200 }, () => clear());
          await kit.nextFrame();
        }
        return blur.stats.inBetweens;
      };
      const before = await play();
      finished = true;
      const after = await play();
      blur.dispose();
      return { before, after, compiledLater: compiledLater.length, live: seen.live.size };
    });
    expect({ before, after, compiledLater, live }).toEqual({ before: false, after: true, compiledLater: 0, live: 0 });
  });
});
