import { beforeAll, describe, expect, test } from 'vitest';
import { useOwnPage } from '../support/browser.js';
import { range, worstDifference } from '../support/reference.js';
import { snippetOf } from '../support/snippets.js';

/* global startGame */
const tab = useOwnPage('tests/support/recipes-page');
const inPage = (fn, ...args) => tab.page.evaluate(fn, ...args);
const closeTo = (values) => values.map((value) => expect.closeTo(value, 5));

describe('recording', () => {
  test('the clip plays back with the blur of each frame, and a video is a source in its turn', async () => {
    const { duration, clipError, sharpError, videoError, unsought } = await inPage(
      async (record, blurVideo) => {
        const { canvas, box } = kit.sketch(64, 16);
        const draw = ({ time }) => (box('#000', 0, 0, 64, 16), box('#fff', 360 * time, 0, 8, 8), canvas);
        const { recordClip } = await kit.runSnippet(record);
        const video = document.createElement('video');
        const event = (name) => new Promise((resolve) => video.addEventListener(name, resolve, { once: true }));
        video.src = URL.createObjectURL(await recordClip(draw, 4 / 30));
        await event('loadeddata');

        const frames = [];
        for (const frame of [1, 2]) {
          video.currentTime = (frame + 0.5) / 30;
          await event('seeked');
          frames.push(kit.shownBy(video, 64, 16));
        }
        const times = kit.range(32, (index) => (2 + index / 64) / 30);
        const pictures = times.map((time) => kit.shownBy(draw({ time })));
        const { blur } = await kit.runSnippet(blurVideo, { video, time: 2.45 / 30, delta: 1 / 30 });
        return {
          duration: video.duration,
          clipError: kit.worstDifference(frames[1], kit.meanOfLight(pictures)),
          sharpError: kit.worstDifference(frames[1], pictures[0]),
          videoError: kit.worstDifference(kit.storedBy(blur.canvas), kit.meanOfLight(frames)),
          unsought: await kit.refusal(blur.render({ time: 0, delta: 1 }, () => ((video.currentTime = 0), video))),
        };
      },
      snippetOf('recording', 'Export a video'),
      snippetOf('recording', 'Sources'),
    );
    expect(duration).toBeCloseTo(4 / 30, 2);
    // The codec is lossy.
    expect(clipError).toBeLessThan(30);
    expect(sharpError).toBeGreaterThan(150);
    expect(videoError).toBeLessThanOrEqual(1);
    expect(unsought).toMatch(/still seeking/);
  });
});

test('the 2D sketch gets trails that fade all the way', async () => {
  const reds = await inPage(
    async (code) => {
      kit.takeOverDisplay();
      const { canvas, box } = kit.sketch(32, 8);
      let frames = 0;
      const drawSketch = () => (box('#fff', 0, 0, 32, 8), frames++ === 1 && box('#000', 0, 0, 4, 8));
      const { view } = await kit.runSnippet(code, { canvas, drawSketch });
      return kit.range(13, () => (kit.showFrame(100), kit.shownBy(view)[0]));
    },
    snippetOf('engines', 'Trails for a 2D canvas'),
  );
  const expected = range(13, (frame) => (frame ? 255 - 255 / 2 ** (frame - 1) : 255));
  expect(worstDifference(reds, expected)).toBeLessThanOrEqual(1);
  expect(reds.at(-1)).toBe(255);
});

test.each([30, 144])('the stepped game blurs its camera, ship and sparks at %i frames a second', async (rate) => {
  const { steps, error, sharpError, spark } = await inPage(
    async (code, rate) => {
      const { gl, clear, rect, read } = kit.board(128, 16);
      const { mat4 } = await kit.MODULES['gl-matrix']();
      const [PAN, SHIP, SPARK] = [240, 720, 960];
      const world = {
        steps: 0,
        ship: { position: { x: 0, y: 0, z: 0 }, rotation: 0 },
        camera: { position: [0, 0, 0], rotation: [0, 0, 0, 1] },
        sparks: { positions: new Float32Array([0, 12, 0]), velocities: new Float32Array([SPARK, 0, 0]) },
        step(seconds) {
          world.steps++;
          world.ship.position.x += SHIP * seconds;
          world.camera.position[0] += PAN * seconds;
          world.sparks.positions[0] += SPARK * seconds;
        },
      };
      function drawAt(pan, ship) {
        clear();
        rect([100.01 - pan, 0, 6, 3], [0, 1, 0, 1]);
        rect([ship + 0.01 - pan, 3, 6, 3], [1, 1, 0, 1]);
        return read(0, 0, 128, 6);
      }
      const drawScene = (camera, model) => drawAt(-64 * (camera[12] + 1), model[12]);
      const projection = mat4.ortho([], 0, 128, 0, 16, -1, 1);
      const { drawFrame, blur } = await kit.runSnippet(code, { gl, world, projection, drawScene });
      const frames = Math.round(0.13 * rate);
      for (let frame = 1; frame <= frames; frame++) {
        if (frame === frames) blur.subframes = 4;
        drawFrame(1 / rate);
      }

      const time = frames / rate;
      const picture = read(0, 0, 128, 6);
      const light = read(0, 12, 128, 1)
        .filter((_, at) => at % 4 === 0)
        .map((red) => kit.decode(red / 255));
      const moment = (of) =>
        light.reduce((sum, value, x) => sum + value * of(x + 0.5), 0) / light.reduce((a, b) => a + b);
      const middle = moment((x) => x);
      const streak = (SPARK - PAN) / (2 * rate);
      const times = zanzo.subframeTimes({ time, delta: 1 / rate, subframes: 4 });
      const pictures = times.map((at) => drawAt(PAN * at, SHIP * at));
      return {
        steps: world.steps - 60 * time,
        error: kit.worstDifference(picture, kit.meanOfLight(pictures)),
        sharpError: kit.worstDifference(picture, pictures[3]),
        spark: {
          offset: middle - ((SPARK - PAN) * time - streak / 2),
          // The variance of an even streak, and of a glow that is 2 pixels wide at half brightness.
          spread: moment((x) => (x - middle) ** 2) / (streak ** 2 / 12 + 0.72),
        },
      };
    },
    snippetOf('stepped-games', 'A fixed timestep, a camera and particles'),
    rate,
  );
  expect(steps).toBeGreaterThan(-1e-6);
  expect(steps).toBeLessThan(1 + 1e-6);
  expect(error).toBeLessThan(1);
  expect(sharpError).toBeGreaterThan(50);
  expect(Math.abs(spark.offset)).toBeLessThan(0.2);
  expect(Math.abs(spark.spread - 1)).toBeLessThan(0.2);
});

// `offscreen` has the engine draw into a buffer of its own first: for a post-process, or for its antialiasing.
describe.each([
  ['Phaser', true],
  ['Babylon.js', false],
  ['Babylon.js', true],
  ['PlayCanvas', false],
  ['PlayCanvas', true],
])('%s, offscreen: %s', (engine, offscreen) => {
  const options = { engine, offscreen, setUp: engine === 'Babylon.js' ? '' : snippetOf('engines', engine) };
  beforeAll(() =>
    inPage(() => {
      /** The game's update moves it on by one step, so it is in the wrong place if that runs too often. */
      window.startGame = async ({ engine, ...options }) => {
        kit.takeOverDisplay();
        const state = { at: 0, speed: 1, panning: 0 };
        let game = null;
        const step = () => game?.place((state.at += state.speed), state.panning * state.at);
        game = await (await kit.GAMES[engine]()).start({ ...options, step });
        const next = (milliseconds) => (kit.showFrame(milliseconds), kit.shownBy(game.canvas));
        const pictureAt = (at) => ((state.at = at - state.speed), next());
        return { game, state, next, pictureAt };
      };
    }),
  );

  test("blur is the mean of the engine's own frames, also at a resize, and the game steps once a frame", async () => {
    const { at, errors, sharpError, drift, plainDrift } = await inPage(
      async (options, code) => {
        const { game, state, next, pictureAt } = await startGame(options);
        const SIZES = [0, 1].map((index) => [96 + 14 * index, 64 + 8 * index]);
        const times = zanzo.subframeTimes({ time: 4, delta: 1, subframes: 4 });
        const play = (frames) => ((state.at = 0), kit.range(frames, () => next()).at(-1));
        state.panning = 4;
        const references = SIZES.map((size) => (game.resize(...size), times.map(pictureAt)));
        const drifted = () => {
          state.panning = 0;
          const read = game.startDrifting();
          play(3);
          game.stopDrifting?.();
          state.panning = 4;
          return read();
        };
        const plainDrift = drifted();

        const { addMotionBlur } = await kit.runSnippet(code, game.helpers);
        const blur = addMotionBlur(game.blurred, new Map(game.movers.map((mover) => [mover, new zanzo.PoseHistory()])));
        play(2);
        blur.subframes = 4;
        const pictures = SIZES.map((size) => (play(3), game.resize(...size), next()));
        return {
          at: state.at,
          errors: pictures.map((picture, index) => kit.worstDifference(picture, kit.meanOfLight(references[index]))),
          sharpError: kit.worstDifference(pictures[0], references[0][3]),
          plainDrift,
          drift: drifted(),
        };
      },
      options,
      snippetOf('engines', `Motion blur in ${engine}`),
    );
    expect(at).toBe(4);
    expect(Math.max(...errors), String(errors)).toBeLessThanOrEqual(1);
    expect(sharpError).toBeGreaterThan(50);
    expect(Math.abs(plainDrift[0])).toBeGreaterThan(0);
    expect(drift).toEqual(closeTo(plainDrift));
  });

  test('a dark hero stays whole, and its trail fades at the right pace and all the way', async () => {
    const { at, hero, trail, afterwards } = await inPage(
      async (options, code) => {
        const { game, state, next, pictureAt } = await startGame(options);
        const [before, now] = [2, 3].map(pictureAt);
        /** The red channels of the pixels that are well inside the hero. */
        const heroIn = (picture) =>
          kit
            .range(96 * 64, (pixel) => 4 * pixel)
            .filter((at) => [-97, -95, 95, 97].every((step) => picture[at + 4 * step + 1] < 3));

        const [addTrails] = Object.values(await kit.runSnippet(code, game.helpers));
        addTrails(game.trailed);
        state.at = 0;
        const picture = kit.range(3, () => next()).at(-1);
        const { at } = state;
        state.speed = 0;
        return {
          at,
          hero: heroIn(now).map((at) => picture[at] - now[at]),
          trail: heroIn(before).map((at) => picture[at] - (now[at] + (before[at] - now[at]) * 2 ** -0.2)),
          afterwards: kit.worstDifference(kit.range(11, () => next(100)).at(-1), now),
        };
      },
      options,
      snippetOf('engines', `Trails in ${engine}`),
    );
    expect(at).toBe(3);
    for (const errors of [hero, trail]) {
      expect(errors.length).toBeGreaterThan(20);
      expect(Math.max(...errors.map(Math.abs))).toBeLessThanOrEqual(1);
    }
    expect(afterwards).toBeLessThanOrEqual(1);
  });
});
