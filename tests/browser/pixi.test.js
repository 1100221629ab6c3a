/* global PIXI */
import { afterEach, describe, expect, test } from 'vitest';
import { useOwnPage } from '../support/browser.js';
import { range, worstDifference } from '../support/reference.js';

const tab = useOwnPage('tests/support/pixi-page');
const inPage = (fn, ...args) => tab.page.evaluate(fn, ...args);
afterEach(async () => expect(await inPage(() => kit.closeContexts()), 'GL errors').toEqual([]));

/** Builds a scene in the page with `build(game)`, and judges its blur. */
const judge = (build, blurOptions = {}, appOptions = {}, count = undefined) =>
  inPage(
    async (source, blurOptions, appOptions, count) => {
      const game = await kit.game(appOptions);
      game.pose = (0, eval)(`(${source})`)(game);
      return game.judge(blurOptions, count);
    },
    String(build),
    blurOptions,
    appOptions,
    count,
  );

/** Its streaks are short enough for the draws that no budget takes away, so that a slow machine changes nothing. */
function movers({ stage }) {
  kit.scenery(stage);
  const runner = kit.sprite(stage, 'white', { y: 30 });
  const wheel = kit.sprite(stage, 'yellow', { x: 50, y: 85, size: 40 });
  const swelling = kit.sprite(stage, 'cyan', { x: 140, y: 85, size: 24 });
  const spark = kit.sprite(stage, '#a40', { x: 160, blendMode: 'add' });
  kit.square(stage, 0xff0000, { x: 88, y: 10, height: 40, alpha: 0.7 });
  return (frame) => {
    runner.x = 100 + 20 * frame;
    wheel.rotation = 0.6 * frame;
    swelling.scale.set(1.5 + 0.3 * frame);
    spark.y = 40 + 16 * frame;
  };
}

function scrolling({ stage }) {
  const camera = stage.addChild(new PIXI.Container());
  kit.scenery(camera);
  const hero = kit.sprite(camera, 'white', { y: 64 });
  const bird = kit.sprite(camera, 'yellow', { x: 40 });
  kit.sprite(camera, 'green', { x: 108, y: 70 });
  stage.addChild(new PIXI.Text({ text: 'Score', x: 130, y: 4, style: { fill: 'white', fontSize: 18 } }));
  return (frame) => {
    camera.x = -12 * frame;
    hero.x = 96 + 12 * frame;
    bird.y = 80 + 14 * frame;
  };
}

function effects({ stage }) {
  kit.scenery(stage);
  const panel = stage.addChild(new PIXI.Container());
  const masked = kit.sprite(panel, 'white', { y: 24, size: 24 });
  masked.mask = panel.addChild(new PIXI.Graphics().circle(40, 24, 14).fill('white'));
  const lit = kit.square(panel, 0xffff00, { x: 100, y: 10, width: 80, height: 30 });
  lit.mask = kit.sprite(panel, 'white', { y: 24 });
  const glowing = kit.sprite(stage, 'cyan', { y: 64, filters: [new PIXI.BlurFilter({ strength: 2, quality: 1 })] });
  const label = stage.addChild(new PIXI.Text({ text: 'Hit', y: 90, style: { fill: 'white', fontSize: 20 } }));
  const shade = stage.addChild(new PIXI.Graphics({ y: 100, blendMode: 'multiply' }).star(0, 0, 5, 16).fill('orange'));
  return (frame) => {
    masked.x = 48 + 7 * frame;
    lit.mask.x = 140 + 7 * frame;
    glowing.x = 96 - 7 * frame;
    label.x = 30 + 7 * frame;
    shade.x = 140 - 7 * frame;
  };
}

describe('addMotionBlur', () => {
  test.each([
    ['shifts, turns and scales, under and over what stands still', movers, {}],
    ['a scrolling level with a followed hero and a HUD', scrolling, {}],
    ['a transparent canvas', scrolling, { background: 0, backgroundAlpha: 0 }],
    [
      'a camera that turns and zooms about its pivot, as a render group',
      ({ stage }) => {
        const camera = stage.addChild(new PIXI.Container({ isRenderGroup: true, x: 96, y: 64 }));
        kit.scenery(camera);
        const ship = kit.sprite(camera, 'white', { y: 64 });
        return (frame) => {
          camera.pivot.set(96 + 3 * frame, 64);
          camera.rotation = 0.05 * frame;
          camera.scale.set(1.2 + 0.04 * frame);
          ship.x = 96 - 8 * frame;
        };
      },
      {},
    ],
    [
      'particles, while the first of them dies in every frame',
      ({ stage }) => {
        kit.scenery(stage);
        const texture = kit.ball('white', 10);
        const container = stage.addChild(new PIXI.ParticleContainer({ dynamicProperties: { rotation: true } }));
        const all = kit.range(12, () => new PIXI.Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
        return (frame) => {
          all.forEach((particle, index) => {
            particle.x = 30 + 40 * (index % 4) + (index % 2 ? 14 : -10) * frame;
            particle.y = 24 + 40 * (index >> 2);
            particle.rotation = index < 8 ? 0 : 0.8 * frame;
          });
          container.removeParticles();
          container.addParticle(...all.slice(3 + Math.ceil(frame)));
        };
      },
      {},
    ],
  ])('by default draws the world once, for %s', async (_, build, appOptions) => {
    const result = await judge(build, {}, appOptions);
    expect(result).toMatchObject({ stillLayer: true, shutter: 0.5 });
    if (build === movers) expect(result.changed).toBe(0);
    expect(result.psnr).toBeGreaterThan(Math.max(27, result.sharpPsnr + 12));
  });

  test.each([
    ['in layers', {}, true],
    ['at a resolution of 1.5', { resolution: 1.5 }, true],
    ['with MSAA', { antialias: true }, true],
    ['through a back buffer', { useBackBuffer: true }, false],
  ])(
    'masks, filters, text and blend modes come out as the engine draws them, %s',
    async (_, appOptions, stillLayer) => {
      const result = await judge(effects, { minSubframes: 6, maxSubframes: 6 }, appOptions, 6);
      expect(result).toMatchObject({ stillLayer, subframes: 6 });
      expect(result.worst).toBeLessThan(1.5);
    },
  );

  test.each([
    ['a fixed count', scrolling, { subframes: 6 }],
    [
      'parallax',
      ({ stage }) => {
        const layers = kit.range(4, () => kit.scenery(stage));
        return (frame) => layers.forEach((layer, index) => layer.position.set(3 * (index + 1) * frame, 7 * index));
      },
      { minSubframes: 6, maxSubframes: 6 },
    ],
    [
      'a filter on the stage',
      ({ stage }) => {
        const camera = kit.scenery(stage);
        stage.filters = new PIXI.NoiseFilter({ seed: 0.5 });
        return (frame) => (camera.x = 8 * frame);
      },
      { minSubframes: 6, maxSubframes: 6 },
    ],
    [
      'a render layer that changes the order',
      ({ stage }) => {
        const ball = kit.sprite(stage, 'white', { y: 64 });
        kit.square(stage, 0xff0000, { x: 90, y: 40, height: 50 });
        stage.addChild(new PIXI.RenderLayer()).attach(ball);
        return (frame) => (ball.x = 96 + 12 * frame);
      },
      { minSubframes: 6, maxSubframes: 6 },
    ],
  ])('redraws everything, and is exact, for %s', async (_, build, blurOptions) => {
    const result = await judge(build, blurOptions, {}, 6);
    expect(result).toMatchObject({ stillLayer: false, subframes: 6 });
    expect(result.worst).toBeLessThan(1.5);
  });

  test('makes a large level a render group only while that changes nothing', async () => {
    const result = await inPage(async () => {
      const game = await kit.game();
      const level = game.stage.addChild(new PIXI.Container({ alpha: 0.5 }));
      for (const index of kit.range(300))
        kit.square(level, 0x808080, { x: 8 * (index % 24), y: 8 * Math.floor(index / 24) });
      const ball = kit.sprite(game.stage, 'white', { y: 110 });
      game.pose = (frame) => (ball.x = 96 + 12 * frame);
      const look = (blendMode) => {
        game.stage.blendMode = level.blendMode = blendMode;
        game.play(-3, 0);
        return [game.pixel(20, 20), level.isRenderGroup];
      };
      const plain = [look('inherit'), look('add')];
      const blur = zanzo.addMotionBlur(game.app);
      const blurred = [look('inherit'), look('add'), look('inherit')];
      blur.dispose();
      return { plain, blurred, after: look('inherit') };
    });
    const [normal, added] = result.plain;
    expect(added).not.toEqual(normal);
    expect(result).toMatchObject({ blurred: [[normal[0], true], added, [normal[0], true]], after: normal });
  });

  test('notices what starts to move or is masked in a level that had settled, also if another render came between', async () => {
    const results = await inPage(async () => {
      const game = await kit.game({ background: 0 });
      const camera = game.stage.addChild(new PIXI.Container());
      const level = camera.addChild(new PIXI.Container({ isRenderGroup: true }));
      const box = kit.square(level.addChild(new PIXI.Container()), 0xffffff, { x: 60, y: 20 });
      const blur = zanzo.addMotionBlur(game.app);
      const after = (change) => {
        game.pose = () => {};
        game.play(0, 5);
        game.pose = change;
        game.play(0, 1);
        return Math.round(blur.stats.motion);
      };
      const extract = () => game.app.renderer.extract.pixels(game.stage);
      const motions = [after(() => (box.x += 10)), after(() => extract((box.x += 10))), after(() => (camera.y += 8))];
      const mask = new PIXI.Graphics().rect(0, 0, 1, 1).fill('white');
      after(() => (camera.y += 8) && extract((box.mask = level.addChild(mask))));
      return { motions, red: game.pixel(104, 54)[0] };
    });
    expect(results).toEqual({ motions: [10, 10, 8], red: 0 });
  });

  test('redraws a settled foreground over the movers while the level scrolls', async () => {
    const result = await judge(({ stage }) => {
      const camera = stage.addChild(new PIXI.Container());
      kit.scenery(camera).isRenderGroup = true;
      const hero = kit.sprite(camera, 'white', { y: 64 });
      const foreground = camera.addChild(new PIXI.Container({ isRenderGroup: true })).addChild(new PIXI.Container());
      kit.sprite(foreground, 'red', { x: 104, y: 64, size: 30 });
      return (frame) => {
        camera.x = -14 * frame;
        hero.x = 96 + 14 * frame;
      };
    });
    expect(result.stillLayer).toBe(true);
    expect(result.psnr).toBeGreaterThan(Math.max(32, result.sharpPsnr + 12));
  });

  test.each(range(4))('is exact in layers for random nested scene %i', async (seed) => {
    const result = await inPage(
      async (seed) => {
        const game = await kit.game({ width: 320, height: 240 });
        const random = (size = 1) => (size * (seed = (seed * 48271 + 12345) % 2147483647)) / 2147483647;
        const holders = [game.stage];
        const moves = [];
        kit.scenery(game.stage);
        for (const index of kit.range(24)) {
          const parent = holders[Math.floor(random(holders.length))];
          const object =
            index % 4 === 0
              ? holders[holders.push(parent.addChild(new PIXI.Container({ isRenderGroup: random() < 0.3 }))) - 1]
              : index % 4 === 1
                ? parent.addChild(new PIXI.Graphics().rect(0, 0, 24, 9).fill(Math.floor(random(0xffffff))))
                : kit.sprite(parent, `hsl(${random(360)} 80% 60%)`, { blendMode: random() < 0.3 ? 'add' : 'normal' });
          const [x, y] = parent === game.stage ? [random(320), random(240)] : [random(80) - 40, random(80) - 40];
          const [across, down, turn] = [random(12) - 6, random(12) - 6, random() < 0.5 ? random(0.6) : 0];
          Object.assign(object, { x, y, alpha: 0.6 + random(0.4), pivot: { x: random(9), y: 0 } });
          object.scale.set(random() < 0.3 ? -1 : 1, random() < 0.3 ? -1 : 1);
          if (random() < 0.15) object.filters = new PIXI.AlphaFilter({ alpha: 0.8 });
          if (random() < 0.35)
            moves.push((frame) =>
              Object.assign(object, { x: x + across * frame, y: y + down * frame, rotation: turn * frame }),
            );
        }
        game.pose = (frame) => moves.forEach((move) => move(frame));
        return game.judge({ minSubframes: 3, maxSubframes: 3, keepShutter: true }, 3);
      },
      1000003 * (seed + 1),
    );
    expect(result).toMatchObject({ stillLayer: true, subframes: 3 });
    expect(result.worst).toBeLessThan(1.5);
  });

  test('shows no gap at the edge of a level that is culled to the view', async () => {
    const reds = await inPage(async () => {
      const game = await kit.game({ background: 0 });
      const camera = game.stage.addChild(new PIXI.Container());
      for (const index of kit.range(20))
        kit.square(camera, 0xffffff, { x: 16 * index - 64, width: 16, cullable: true });
      game.pose = (frame) => {
        camera.x = -16 * frame;
        PIXI.Culler.shared.cull(game.stage, game.app.screen, false);
      };
      const blur = zanzo.addMotionBlur(game.app);
      game.play(-3, 0);
      return [blur.stats.shutter, camera.children[3].culled, game.pixel(0, 4)[0], game.pixel(191, 4)[0]];
    });
    expect(reds).toEqual([0.5, true, 255, 255]);
  });

  test('keeps to the order of zIndex', async () => {
    const result = await judge(({ stage }) => {
      kit.square(stage, 0xff0000, { x: 90, y: 40, height: 50, zIndex: 2 });
      const ball = kit.sprite(stage, 'white', { y: 64, zIndex: 1 });
      kit.scenery(stage);
      return (frame) => (ball.x = 96 + 12 * frame);
    });
    expect(result).toMatchObject({ stillLayer: true, changed: 0 });
  });

  test('draws a still frame, a jump, a pooled sprite, a teleport and a cut sharp, and blurs between fixed steps', async () => {
    const motions = await inPage(async () => {
      const game = await kit.game();
      const ball = kit.sprite(game.stage, 'white', { y: 64 });
      const blur = zanzo.addMotionBlur(game.app);
      const at = (...places) =>
        places.map((x) => {
          ball.x = x;
          game.tick();
          return blur.stats.shutter > 0 ? Math.round(blur.stats.motion) : 0;
        });
      const result = { still: at(10, 10), jump: at(150, 150, 150, 150, 150), travel: at(140, 130, 120) };
      ball.visible = false;
      at(120);
      ball.visible = true;
      result.pooled = at(110);
      at(100, 90);
      blur.teleport(ball);
      result.teleported = at(80);
      at(70, 60);
      blur.reset();
      result.cut = [...at(50), blur.stats.limitedBy];
      result.stepped = at(50, 50, 50, 50, 70, 70, 90, 90, 110, 110, 130, 130).slice(-4);
      return result;
    });
    expect(motions).toEqual({
      still: [0, 0],
      jump: [0, 0, 0, 0, 0],
      travel: [0, 10, 10],
      pooled: [0],
      teleported: [0],
      cut: [0, 'cut'],
      stepped: [10, 10, 10, 10],
    });
  });

  test.each([{}, { subframes: 4 }])(
    'keeps what opts out sharp, also inside a camera that scrolls, with %o',
    async (options) => {
      const [opted, plain] = await inPage(async (options) => {
        const game = await kit.game();
        const camera = game.stage.addChild(new PIXI.Container());
        kit.square(camera, 0x203040);
        const hud = camera.addChild(new PIXI.Container({ motionBlur: false }));
        const [cursor] = [kit.square(hud, 0xffffff, { y: 20 }), kit.square(camera, 0xffffff, { x: 100, y: 60 })];
        game.pose = (frame) => {
          camera.x = 10 * frame;
          cursor.x = 100 + 6 * frame;
        };
        zanzo.addMotionBlur(game.app, options);
        game.play(-3, 0);
        return [24, 64].map((y) => [98, 101, 107].map((x) => game.pixel(x, y)[0]));
      }, options);
      expect(opted).toEqual([0x20, 255, 255]);
      expect(plain[0]).toBeGreaterThan(100);
    },
  );

  test("runs the game's ticker and hooks once a frame, and leaves its scene as it was, also after a throw", async () => {
    const result = await inPage(async () => {
      const game = await kit.game();
      const camera = game.stage.addChild(new PIXI.Container());
      const level = kit.scenery(camera);
      const ball = kit.sprite(camera, 'white', { y: 64 });
      const particle = new PIXI.Particle({ texture: ball.texture, x: 0.1, y: 20 });
      camera.addChild(new PIXI.ParticleContainer()).addParticle(particle);
      const calls = { ticker: 0, hook: 0, hidden: 0 };
      let throws = false;
      game.app.ticker.add(() => {
        camera.x = -7.1 * ++calls.ticker;
        particle.x = 0.1 + 20.3 * calls.ticker;
      });
      const hook = (ball.onRender = () => (ball.x = 30.3 * ++calls.hook));
      camera.addChild(new PIXI.Container({ visible: false })).onRender = () => calls.hidden++;
      game.app.renderer.runners.postrender.add({ postrender: () => throws && ball.renderable && null.fails });
      const blur = zanzo.addMotionBlur(game.app);
      const state = () => [camera.x, ball.x, particle.x, level.renderable, ball.renderable, ball.onRender === hook];
      game.play(1, 4);
      const after = { ...calls, state: state(), worldX: ball.worldTransform.tx, subframes: blur.stats.subframes };
      throws = true;
      const error = kit.errorOf(() => game.tick()).name;
      const afterThrow = state();
      throws = false;
      blur.dispose();
      game.tick();
      return { after, error, afterThrow, hook: calls.hook, bytes: blur.stats.bytes };
    });
    const stateAt = (frame) => [-7.1 * frame, 30.3 * frame, 0.1 + 20.3 * frame, true, true, true];
    expect(result.after).toMatchObject({ ticker: 4, hook: 4, hidden: 4, state: stateAt(4) });
    expect(result.after.subframes).toBeGreaterThan(1);
    expect(result.after.worldX).toBeCloseTo(4 * (30.3 - 7.1));
    expect(result).toMatchObject({ error: 'TypeError', afterThrow: stateAt(5), hook: 6, bytes: 0 });
  });

  test('blurs again after a resize and a lost context, and leaves renders to a texture alone', async () => {
    const result = await inPage(async () => {
      const game = await kit.game();
      const { renderer } = game.app;
      const box = kit.square(game.stage, 0xffffff, { y: 20 });
      game.pose = (frame) => (box.x = 100 + 16 * frame);
      zanzo.addMotionBlur(game.app, { budget: Infinity });
      const streak = () => (game.play(-3, 0), game.pixel(96, 24)[0]);
      const first = streak();
      const extracted = renderer.extract.pixels({ target: game.stage, frame: new PIXI.Rectangle(96, 24, 1, 1) })
        .pixels[3];
      renderer.resize(150, 90);
      const resized = streak();
      const loser = renderer.gl.getExtension('WEBGL_lose_context');
      const event = (name) =>
        new Promise((resolve) => game.app.canvas.addEventListener(name, () => setTimeout(resolve)));
      await Promise.all([event('webglcontextlost'), loser.loseContext()]);
      game.tick(1);
      await Promise.all([event('webglcontextrestored'), loser.restoreContext()]);
      renderer.gl.getError();
      return { first, extracted, resized, restored: streak() };
    });
    expect(result.first).toBeGreaterThan(150);
    expect(result).toEqual({ first: result.first, extracted: 0, resized: result.first, restored: result.first });
  });
});

describe('AfterimageContainer', () => {
  /** A white square that has flown to x = 160 at 30 pixels a frame, over black. Returns the red along its way. */
  const trailOf = (options, scroll = 0, appOptions = {}) =>
    inPage(
      async (options, scroll, appOptions) => {
        const game = await kit.game({ background: 0, ...appOptions });
        const camera = game.stage.addChild(new PIXI.Container());
        const trails = camera.addChild(new zanzo.AfterimageContainer({ ticker: game.app.ticker, ...options }));
        const bullet = kit.square(trails, 0xffffff, { y: 20 });
        kit.square(camera, 0x0000ff, { x: 120, y: 10, height: 30 });
        game.pose = (frame) => {
          camera.position.set(scroll * frame);
          bullet.x = 160 + 30 * frame;
        };
        game.play(-7, 0);
        const { resolution } = game.app.renderer;
        return kit.range(192, (x) => game.pixel(x * resolution, 24 * resolution)[0]);
      },
      options,
      scroll,
      appOptions,
    );

  test.each([
    ['under a still camera', 0, {}],
    ['that stays in place under a scrolling camera', 2, {}],
    ['at a resolution of 2', 2, { resolution: 2 }],
  ])('leaves one unbroken trail %s, under what is painted later', async (_, scroll, appOptions) => {
    const reds = await trailOf({ halfLife: 0.05 }, scroll, appOptions);
    expect(reds.slice(160, 170)).toEqual([...Array(8).fill(255), 0, 0]);
    expect(reds.slice(120, 128)).toEqual(Array(8).fill(0));
    for (let x = 50; x < 160; x++) {
      const age = (160 - x) / 30 / 60;
      if (x < 120 || x >= 128) expect(Math.abs(reds[x] - 255 * 2 ** (-age / 0.05)), `at ${x}`).toBeLessThan(7);
    }
  });

  test('leaves stamps with one sub-frame, in its tint and alpha', async () => {
    const reds = await trailOf({ halfLife: 1 / 60, maxSubframes: 1, trailTint: 0x800000, alpha: 0.5 });
    [
      [164, 128],
      [145, 0],
      [134, 32],
      [104, 16],
    ].forEach(([x, red]) => expect(Math.abs(reds[x] - red), `at ${x}`).toBeLessThan(2));
  });

  test('changes nothing that stands still, fades all the way, and steps once a frame under motion blur', async () => {
    const result = await inPage(async () => {
      const game = await kit.game();
      kit.scenery(game.stage);
      const holder = game.stage.addChild(new PIXI.Container());
      const bullet = kit.square(holder, 0xffffff, { x: 160, y: 20 });
      kit.sprite(holder, 'cyan', { x: 60, y: 80, alpha: 0.5 });
      kit.sprite(holder, 'red', { x: 66, y: 80, blendMode: 'add' });
      const plain = game.play(0, 0);
      const trails = new zanzo.AfterimageContainer({
        halfLife: 0.02,
        ticker: game.app.ticker,
        children: [...holder.children],
      });
      game.stage.addChild(trails);
      game.pose = (frame) => (bullet.x = 160 + 20 * Math.min(frame, 0));
      const tail = () => (trails.reset(), game.play(-6, 0), game.pixel(130, 24)[0]);
      const alone = tail();
      zanzo.addMotionBlur(game.app);
      const blurred = tail();
      return { alone, blurred, left: kit.worstDifference(game.play(1, 12), plain), children: trails.children.length };
    });
    expect(result.alone).toBeGreaterThan(90);
    expect(result).toEqual({ alone: result.alone, blurred: result.alone, left: 0, children: 3 });
  });
});

describe('GhostContainer', () => {
  test('keeps the animation frame of each ghost, in place in the level and off the hero, until they fade', async () => {
    const result = await inPage(async () => {
      const game = await kit.game({ background: 0 });
      const camera = game.stage.addChild(new PIXI.Container());
      const textures = ['#f00', '#0f0', '#00f'].map((color) => kit.ball(color, 24));
      const hero = camera.addChild(new PIXI.AnimatedSprite({ textures, autoUpdate: false, anchor: 0.5, y: 64 }));
      const ghosts = game.stage.addChild(new zanzo.GhostContainer(hero, { ticker: game.app.ticker }));
      game.pose = (frame) => {
        camera.x = 10 - frame;
        hero.x = 10 * Math.min(frame, 11) + 20;
        hero.currentFrame = Math.floor(frame / 3) % 3;
      };
      game.play(0, 11);
      const colors = [30, 60, 90, 112, 124].map((x) => game.pixel(x - 1, 68).slice(0, 3));
      const rested = game.play(12, 24);
      ghosts.destroy();
      return { colors, left: kit.worstDifference(rested, game.play(24, 24)) };
    });
    // They were left in frames 1, 4, 7 and 10, and last 12 frames.
    const level = (frame) => 255 * 0.5 * (1 - (11 - frame) / 12);
    const expected = [
      [level(1), 0, 0],
      [0, level(4), 0],
      [0, 0, level(7)],
      [level(10), 0, 0],
      [255, 0, 0],
    ];
    expect(worstDifference(result.colors.flat(), expected.flat())).toBeLessThan(2);
    expect(result.left).toBe(0);
  });

  test('fades a figure of several parts as one, mirrored as it was, and outlives the figure', async () => {
    const result = await inPage(async () => {
      const game = await kit.game({ background: 0 });
      const hero = game.stage.addChild(new PIXI.Container({ y: 60, scale: { x: -1, y: 1 } }));
      kit.square(hero, 0xff0000, { width: 16 });
      const badge = hero.addChild(new PIXI.Graphics().rect(0, 0, 8, 8).fill(0x00ff00));
      const options = { ticker: game.app.ticker, count: 1, spacing: 1, opacity: 0.6 };
      game.stage.addChildAt(new zanzo.GhostContainer(hero, options), 0);
      game.pose = (frame) => (hero.x = 50 * frame);
      game.play(0, 1);
      badge.clear();
      hero.scale.x = 1;
      game.tick(2);
      const colors = [38, 46].map((x) => game.pixel(x, 64).slice(0, 3));
      game.pose = () => {};
      hero.destroy({ children: true });
      game.tick();
      return [...colors, game.pixel(38, 64).slice(0, 3)];
    });
    expect(worstDifference(result.flat(), [150, 0, 0, 0, 150, 0, 0, 0, 0])).toBeLessThan(2);
  });
});

test('bad input gets a clear error', async () => {
  const errors = await inPage(async () => {
    const { app, stage } = await kit.game();
    const blur = zanzo.addMotionBlur(app);
    const webGpu = new PIXI.WebGPURenderer();
    return [
      () => zanzo.addMotionBlur({ stage, renderer: webGpu }),
      () => new zanzo.AfterimageContainer().render(webGpu),
      () => zanzo.addMotionBlur(new PIXI.Application()),
      () => zanzo.addMotionBlur(app),
      () => (blur.shutter = 2),
      () => blur.teleport(null),
      () => new zanzo.AfterimageContainer({ halflife: 1 }),
      () => (new zanzo.AfterimageContainer().trailTint = 'redish'),
      () => new zanzo.GhostContainer(new PIXI.Text()),
      () => new zanzo.GhostContainer(new PIXI.Sprite(), { count: -1 }),
    ].map(kit.errorOf);
  });
  expect(errors.map(({ name, code, message }) => `${name} ${code} ${message}`)).toEqual(
    [
      /not-webgl2 addMotionBlur: .* 'webgpu'.*preference: 'webgl'/,
      /not-webgl2 AfterimageContainer: .* 'webgpu'/,
      /bad-argument .*after `await app.init\(\)`/,
      /bad-argument .*has motion blur already/,
      /bad-option .*shutter is 2/,
      /bad-argument .*must be a PixiJS Container/,
      /bad-option .*halflife \(1\) is no option/,
      /bad-option .*trailTint is 'redish'/,
      /bad-argument .*a Sprite or a Graphics/,
      /bad-option .*count is -1/,
    ].map((pattern) => expect.stringMatching(new RegExp(`^ZanzoError ${pattern.source}`))),
  );
});

test('a PixiJS that lacks a hook is refused, with the version that works', async () => {
  const message = await inPage(async () => {
    const { app } = await kit.game();
    const { prototype } = PIXI.Container;
    const origin = Object.getOwnPropertyDescriptor(prototype, 'origin');
    delete prototype.origin;
    try {
      return zanzo.addMotionBlur(app) && 'accepted';
    } catch (error) {
      return `${error.code}: ${error.message}`;
    } finally {
      Object.defineProperty(prototype, 'origin', origin);
    }
  });
  expect(message).toMatch(/^unsupported: addMotionBlur: PixiJS .* lacks origin\. Use PixiJS 8\.23/);
});
