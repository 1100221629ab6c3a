import { describe, expect, inject, test } from 'vitest';
import { useKit, usePage } from '../support/browser.js';
import { hasBuffers, PASSES } from '../support/page/passes.js';

const inPage = useKit();

describe.each(Object.keys(PASSES).filter(hasBuffers))('%s', (name) => {
  test('state that one draw function sets holds in the next, and after the call', async () => {
    const { expected, seen } = await inPage((name) => {
      const { gl } = kit.board(8, 8, { stencil: true });
      const { render } = kit.PASSES[name](gl);
      const state = () => ({ ...kit.glState(gl), DRAW_FRAMEBUFFER_BINDING: 0, READ_FRAMEBUFFER_BINDING: 0 });
      const [expected, seen] = [[state()], []];
      for (let frame = 0; frame < 2; frame++) {
        render(() => {
          seen.push(state());
          kit.scramble(gl, seen.length);
          expected.push(state());
        });
      }
      return { expected, seen: [...seen, state()] };
    }, name);
    expect(seen.length).toBeGreaterThan(2);
    expect(seen).toEqual(expected);
  });

  test('null is its framebuffer, with the draw and read buffers of a canvas, also under MSAA', async () => {
    const { inside, shown } = await inPage((name) => {
      const { gl, fill, pixel, target } = kit.board(4, 4, { antialias: true });
      const shadowMap = target(gl.RGBA8).framebuffer;
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      let inside;
      kit.PASSES[name](gl).render(() => {
        fill([0.2, 0.4, 0.6, 1]);
        gl.bindFramebuffer(gl.FRAMEBUFFER, shadowMap);
        fill(kit.WHITE);
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        gl.drawBuffers([gl.NONE]);
        fill(kit.WHITE);
        gl.drawBuffers([gl.BACK]);
        gl.readBuffer(gl.BACK);
        inside = pixel(1, 1);
        gl.invalidateFramebuffer(gl.FRAMEBUFFER, [gl.DEPTH]);
        gl.drawBuffers([gl.NONE]);
      });
      return { inside, shown: pixel(1, 1) };
    }, name);
    expect(inside).toEqual([51, 102, 153, 255]);
    expect(shown).toEqual(inside);
  });

  test('a steady frame reads no state', async () => {
    const reads = await inPage((name) => {
      const { gl } = kit.board(8, 8, { antialias: true });
      const { render } = kit.PASSES[name](gl);
      kit.range(3, () => render(() => {}));
      const calls = kit.record(gl, 'getParameter', 'isEnabled');
      render(() => {});
      return calls;
    }, name);
    expect(reads).toEqual([]);
  });
});

test('state of single draw buffers and the offset clamp hold, whenever they were set', async () => {
  const results = await inPage(() =>
    [true, false].map((early) => {
      const { gl, fill } = kit.board(4, 4);
      const indexed = gl.getExtension('OES_draw_buffers_indexed');
      const clamps = gl.getExtension('EXT_polygon_offset_clamp');
      const set = () => {
        gl.colorMask(true, false, true, true);
        indexed.colorMaskiOES(2, false, true, false, true);
        indexed.blendFunciOES(1, gl.DST_COLOR, gl.ONE);
        indexed.blendEquationiOES(3, gl.MAX);
        clamps.polygonOffsetClampEXT(1, 2, 0.25);
      };
      if (early) set();
      const [ghosts, depth] = [new zanzo.Ghosts(gl), new zanzo.ReversedZ(gl)];
      const frame = () =>
        depth.render(() => depth.withBias(1, () => ghosts.render({ time: 1 }, () => fill(kit.WHITE))));
      frame();
      if (!early) set();
      frame();
      return [
        gl.getIndexedParameter(gl.COLOR_WRITEMASK, 2),
        gl.getIndexedParameter(gl.BLEND_SRC_RGB, 1) === gl.DST_COLOR,
        gl.getIndexedParameter(gl.BLEND_EQUATION_RGB, 3) === gl.MAX,
        gl.getParameter(clamps.POLYGON_OFFSET_CLAMP_EXT),
      ];
    }),
  );
  expect(results).toEqual(Array(2).fill([[false, true, false, true], true, true, 0.25]));
});

test("a framebuffer's new images are followed, and swapping between known ones never stalls", async () => {
  const { lights, stalls } = await inPage(() => {
    const { gl, fill, floatPixel } = kit.board(4, 4);
    gl.getExtension('EXT_color_buffer_float');
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const blur = new zanzo.MotionBlur(gl, { subframes: 2 });
    const allocate = (texture, format, type) => {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, format, 4, 4, 0, gl.RGBA, type, null);
      return texture;
    };
    const frame = (texture) => {
      if (texture) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      blur.render({ time: 0, delta: 1 }, () => fill([4, 4, 4, 1]));
    };
    const low = allocate(gl.createTexture(), gl.RGBA8, gl.UNSIGNED_BYTE);
    const high = allocate(gl.createTexture(), gl.RGBA16F, gl.HALF_FLOAT);
    [low, high].forEach(frame);
    const lights = [floatPixel(0, 0)[0]];
    frame(low);
    allocate(low, gl.RGBA16F, gl.HALF_FLOAT);
    frame();
    lights.push(floatPixel(0, 0)[0]);
    frame(high);
    const seen = kit.watch(gl);
    [low, high, low].forEach(frame);
    return { lights: lights.map(Math.round), stalls: seen.stalls };
  });
  expect({ lights, stalls }).toEqual({ lights: [4, 4], stalls: [] });
});

test('a texture or a vertex array that the game has deleted is not bound again', async () => {
  const bindings = await inPage(() => {
    const { gl } = kit.board(2, 2);
    const { render } = kit.PASSES.MotionBlur(gl);
    const [texture, array] = [gl.createTexture(), gl.createVertexArray()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.bindVertexArray(array);
    gl.deleteTexture(texture);
    gl.deleteVertexArray(array);
    render(() => {});
    return [gl.TEXTURE_BINDING_2D, gl.VERTEX_ARRAY_BINDING].map((name) => gl.getParameter(name));
  });
  expect(bindings).toEqual([null, null]);
});

describe('beside other wrappers', () => {
  test('the passes of a context share them, and the last to be disposed takes them off', async () => {
    const counts = await inPage(() => {
      const { gl } = kit.board(2, 2);
      const own = () => Object.getOwnPropertyNames(gl).length - 1;
      const first = kit.PASSES.MotionBlur(gl);
      const { enable } = gl;
      const second = kit.PASSES.ReversedZ(gl, { clipControl: true });
      const shared = gl.enable === enable;
      first.render(() => second.render(() => {}));
      first.pass.dispose();
      first.pass.dispose();
      const left = own();
      second.pass.dispose();
      return [shared, left > 20, own()];
    });
    expect(counts).toEqual([true, true, 0]);
  });

  test.each(['before', 'after', 'on the prototype', 'before, and taken off', 'as a proxy'])(
    'a debugger that wraps the context %s sees every call, and spoils nothing',
    async (when) => {
      const result = await inPage((when) => {
        const surface = kit.board(2, 2);
        const holder = when === 'on the prototype' ? WebGL2RenderingContext.prototype : surface.gl;
        const natives = Object.fromEntries(['depthMask', 'deleteSampler'].map((name) => [name, holder[name]]));
        let calls = 0;
        const wrap = () => {
          for (const name in natives) {
            const inner = holder[name];
            holder[name] = function (value) {
              calls += value === 0;
              inner.call(this, value);
            };
          }
        };
        const get = (target, name) => target[name]?.bind?.(target) ?? target[name];
        const gl = when === 'as a proxy' ? new Proxy(surface.gl, { get }) : surface.gl;
        if (/before|proxy/.test(when)) wrap();
        const { pass, render } = kit.PASSES.MotionBlur(gl);
        if (!/before|proxy/.test(when)) wrap();
        gl.depthMask(0);
        const seen = calls;
        if (when.endsWith('off')) Object.assign(holder, natives);
        gl.depthMask(true);
        gl.depthMask(when.endsWith('off'));
        render(() => surface.fill(kit.WHITE));
        const mask = gl.getParameter(gl.DEPTH_WRITEMASK) === when.endsWith('off');
        pass.dispose();
        if (holder !== surface.gl) Object.assign(holder, natives);
        return { seen, mask, pixel: surface.pixel(0, 0) };
      }, when);
      expect(result).toEqual({ seen: 1, mask: true, pixel: [255, 255, 255, 255] });
    },
  );
});

describe('in a page of its own', () => {
  const tab = usePage();

  test('a second copy of the package nests in the first, and outlives it', async () => {
    await tab.page.goto(inject('kit'));
    const first = await tab.page.evaluateHandle(() => zanzo);
    const url = await tab.page.$eval('script[type=module]', ({ src }) => `${src}?again`);
    await tab.page.addScriptTag({ url, type: 'module' });
    const result = await first.evaluate((first) => {
      const { gl, fill, pixel } = kit.board(2, 2);
      const blurs = [first, zanzo].map(({ MotionBlur }) => new MotionBlur(gl, { subframes: 2 }));
      const frame = { time: 0, delta: 1 };
      const draw = ({ index }) => {
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        gl.depthMask(false);
        fill(index ? kit.WHITE : kit.BLACK);
      };
      blurs[0].render(frame, () => blurs[1].render(frame, draw));
      const nested = pixel(0, 0)[0];
      blurs[0].dispose();
      blurs[1].render(frame, draw);
      return [first !== zanzo, nested, pixel(0, 0)[0], gl.getParameter(gl.DEPTH_WRITEMASK), gl.getError()];
    });
    expect(result).toEqual([true, 188, 188, false, 0]);
  });

  test('a pass that is dropped without dispose() is collected, and then the wrappers go', async () => {
    await tab.page.goto(inject('kit'));
    await tab.page.evaluate(() => {
      const { gl } = (window.surface = kit.board(2, 2));
      window.dropped = Object.values(kit.PASSES).map((make) => {
        const { pass, render } = make(gl);
        kit.range(3, () => render(() => {}));
        return new WeakRef(pass.context.resources);
      });
    });
    const session = await tab.page.createCDPSession();
    const afterCollecting = async () => {
      await session.send('HeapProfiler.collectGarbage');
      return tab.page.evaluate(() => [
        window.dropped.filter((pass) => pass.deref()).length,
        Object.hasOwn(window.surface.gl, 'enable'),
      ]);
    };
    await expect.poll(afterCollecting, { timeout: 60_000 }).toEqual([0, false]);
  });
});

test('a minimap that starts where the main view does makes nothing in a steady frame', async () => {
  const { made, corners } = await inPage(() => {
    const { gl, fill, pixel } = kit.board(32, 32);
    const { render } = kit.PASSES.MotionBlur(gl);
    const frame = () => [32, 8].map((size) => render(() => fill([size / 32, 0, 0, 1]), gl.viewport(0, 0, size, size)));
    kit.range(2, frame);
    const seen = kit.watch(gl);
    kit.range(3, frame);
    return { made: seen.made, corners: [7, 31].map((at) => pixel(at, at)[0]) };
  });
  expect({ made, corners }).toEqual({ made: 0, corners: [64, 255] });
});
