import { beforeAll, expect } from 'vitest';
import { useKit } from './browser.js';

/** Runs in the page, so it may use nothing else of this file. */
function addStudio() {
  const { THREE } = kit;
  const [WIDTH, HEIGHT, DELTA] = [256, 144, 1 / 60];
  const LIGHT = kit.range(256, (level) => kit.decode(level / 255));
  /** Levels of 255 from which a wrong pixel catches the eye. */
  const GLARING = 32;

  const apart = (a, b, x, y) => {
    const at = 4 * (y * WIDTH + x);
    return Math.max(Math.abs(a[at] - b[at]), Math.abs(a[at + 1] - b[at + 1]), Math.abs(a[at + 2] - b[at + 2]));
  };

  function countPixels(test) {
    let count = 0;
    for (let y = 0; y < HEIGHT; y++) for (let x = 0; x < WIDTH; x++) if (test(x, y)) count++;
    return count;
  }

  /** Whether a pixel glares however the reference is mixed within one pixel of it. A softened edge does not. */
  function isStray(picture, exact, x, y) {
    if (apart(picture, exact, x, y) <= GLARING) return false;
    const around = kit.range(9, (index) => 4 * ((y + Math.floor(index / 3) - 1) * WIDTH + x + (index % 3) - 1));
    return [0, 1, 2].some((channel) => {
      const levels = around.flatMap((at) => exact[at + channel] ?? []);
      const level = picture[4 * (y * WIDTH + x) + channel];
      return level < Math.min(...levels) - GLARING || level > Math.max(...levels) + GLARING;
    });
  }

  /** The most pixels by which the picture shows anything past all that the reference shows. The first pixel is sky. */
  function overshootOf(picture, exact) {
    const shows = (image, x, y) =>
      [0, 1, 2].some((channel) => Math.abs(image[4 * (y * WIDTH + x) + channel] - exact[channel]) > 8);
    const covered = [];
    countPixels((x, y) => shows(exact, x, y) && covered.push([x, y]));
    let most = 0;
    countPixels((x, y) => {
      if (!shows(picture, x, y) || shows(exact, x, y)) return;
      most = Math.max(
        most,
        covered.reduce((least, [u, v]) => Math.min(least, (u - x) ** 2 + (v - y) ** 2), Infinity),
      );
    });
    return Math.sqrt(most);
  }

  /** Squares of two greys, or with `gaps` upright bars that have nothing between them. */
  kit.pattern = (across, up, { gaps = false } = {}) => {
    const [pale, dark, none] = [
      [230, 230, 230, 255],
      [50, 50, 50, 255],
      [0, 0, 0, 0],
    ];
    const texels = gaps ? [dark, none, dark, none] : [pale, dark, dark, pale];
    const map = new THREE.DataTexture(Uint8Array.from(texels.flat()), 2, 2);
    map.wrapS = map.wrapT = THREE.RepeatWrapping;
    map.repeat.set(across, up);
    return Object.assign(map, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
  };

  /** A game with a blue sky, in which a unit at z = 0 is 18 pixels. `setup` is that of `kit.game`. */
  kit.studio = (setup = {}) => {
    const game = kit.game(setup);
    // three reads this when it first builds each program.
    if (setup.precision) game.renderer.capabilities.precision = setup.precision;
    const { scene, camera, gl } = game;
    game.setSize(WIDTH, HEIGHT);
    scene.background = new THREE.Color(0x4070b0);

    function grab() {
      const bytes = new Uint8Array(4 * WIDTH * HEIGHT);
      gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      return bytes;
    }

    /** The mean light of plain renders over half a frame, whose middle is at the frame `middle`. */
    function expose(renderAt, middle, count) {
      const light = new Float32Array(4 * WIDTH * HEIGHT);
      for (let index = 0; index < count; index++) {
        const picture = renderAt(middle + ((index + 0.5) / count - 0.5) / 2);
        for (let at = 0; at < light.length; at++) light[at] += LIGHT[picture[at]];
      }
      return light.map((sum) => 255 * kit.encode(sum / count));
    }

    return Object.assign(game, {
      grab,
      delta: DELTA,
      /** An unlit mesh. `look` is a colour, or the parameters of its material. */
      add(geometry, look, position = [0, 0, 0], parent = scene) {
        const material = new THREE.MeshBasicMaterial(typeof look === 'number' ? { color: look } : look);
        const mesh = new THREE.Mesh(geometry, material);
        mesh.position.set(...position);
        parent.add(mesh);
        return mesh;
      },
      /** Posts before the sky, to the left and right of the middle. */
      addPosts(z = -4) {
        for (let x = -12; x <= 12; x += 3) game.card(0.8, 30, 0x803018, [x + 0.3, 0, z]);
      },
      card: (width, height, ...rest) => game.add(new THREE.PlaneGeometry(width, height), ...rest),
      /**
       * Plays `pose(frame)` up to frame 0, and compares that frame with a true exposure inside `region(x, y)`. It gives
       * the decibels of the blur and of no blur, the glaring pixels of each, and the blur's stray pixels.
       * `overSky` adds its overshoot. `drawWith` is handed the function that draws each frame.
       */
      film(
        pose,
        {
          options,
          first = -4,
          middle = 0,
          count = 32,
          overSky = false,
          region = () => true,
          drawWith = (draw) => draw(),
        } = {},
      ) {
        const plain = game.frames(null);
        const renderAt = (frame) => grab(plain(pose(frame)));
        const pass = new zanzo.MotionBlurPass(scene, camera, options);
        const draw = game.frames(pass);
        for (let frame = first; frame <= 0; frame++) drawWith(draw, pose(frame));
        const blurred = grab();
        const { subframes } = pass.stats;
        const [exact, sharp] = [expose(renderAt, middle, count), renderAt(middle)];

        const glares = (picture) => (x, y) => region(x, y) && apart(picture, exact, x, y) > GLARING;
        const inRegion = exact.map((level, at) =>
          region((at >> 2) % WIDTH, Math.floor((at >> 2) / WIDTH)) ? level : sharp[at],
        );
        const moves = countPixels((x, y) => apart(inRegion, sharp, x, y) > 6) > 0;
        return {
          psnr: moves ? kit.movingPsnr(blurred, inRegion, sharp) : null,
          psnrOfSharp: moves ? kit.movingPsnr(sharp, inRegion, sharp) : null,
          glaring: countPixels(glares(blurred)),
          glaringOfSharp: countPixels(glares(sharp)),
          strays: countPixels((x, y) => region(x, y) && isStray(blurred, exact, x, y)),
          ...(overSky && { overshoot: overshootOf(blurred, exact) }),
          subframes,
        };
      },
    });
  };
}

/** The blur takes at least `gain` decibels off the error of no blur, and has at most so many stray pixels. */
export function expectTrueBlur({ psnr, psnrOfSharp, strays }, { gain = 10, mostStrays = 0 } = {}) {
  expect(psnr - psnrOfSharp, 'decibels over no blur').toBeGreaterThan(gain);
  expect(strays, 'stray pixels').toBeLessThanOrEqual(mostStrays);
}

/** Like `useKit`, on the page of three.js, whose kit also has `studio` and `pattern`. */
export function useStudio() {
  const inPage = useKit(undefined, 'newestThree');
  beforeAll(() => inPage(addStudio));
  return inPage;
}
