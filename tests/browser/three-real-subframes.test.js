// What one render gets wrong by nature, and a budget puts right.
import { expect, test } from 'vitest';
import { useStudio } from '../support/studio.js';

const inPage = useStudio();

// The canvas has samples, as jagged edges alone would keep a few renders far from the reference.
test.each([0.3, 0.6, 1.5])(
  'an unlimited budget converges on a windmill that turns by %f a frame before posts, in a slow pan',
  async (turn) => {
    const { psnr } = await inPage((turn) => {
      const studio = kit.studio({ samples: 4 });
      for (let x = -8; x <= 8; x++) studio.card(0.25, 6, 0x402010, [x + 0.1, -1, -2]);
      const sails = studio.card(3, 0.3, 0xffffff);
      studio.card(0.3, 3, 0xffffff, [0, 0, 0], sails);
      const pose = (frame) => ((sails.rotation.z = turn * frame), (studio.camera.rotation.y = 0.01 * frame));
      return studio.film(pose, { options: { budget: Infinity }, middle: -0.25, first: -2 });
    }, turn);
    expect(psnr).toBeGreaterThan(35);
  },
);

/** The camera and the sun follow a hero over plain ground, so that the true picture is sharp. */
const filmShadow = (isUnlimited) =>
  inPage((isUnlimited) => {
    const { DoubleSide, MeshLambertMaterial } = kit.THREE;
    const studio = kit.studio();
    const { sun, camera, scene } = studio;
    studio.renderer.shadowMap.enabled = sun.castShadow = true;
    sun.intensity = 6;
    scene.add(sun.target);
    scene.getObjectByProperty('isAmbientLight', true).intensity = 0.1;
    Object.assign(studio.card(400, 20, 0, [0, 0, -2]), { material: new MeshLambertMaterial(), receiveShadow: true });
    const hero = Object.assign(studio.card(1, 2, { color: 0xff4020, side: DoubleSide }), { castShadow: true });
    const pose = (frame) => {
      camera.position.x = hero.position.x = sun.target.position.x = 1.5 * frame;
      sun.position.set(8 + 1.5 * frame, 0, 5);
    };
    return studio.film(pose, { options: isUnlimited ? { budget: Infinity } : {}, count: 4 });
  }, isUnlimited);

test('one render smears the shadow of a followed hero along with the ground, and a budget keeps it sharp', async () => {
  const [once, unlimited] = [await filmShadow(false), await filmShadow(true)];
  expect(once.glaringOfSharp).toBe(0);
  expect(once.glaring).toBeGreaterThan(150);
  expect(unlimited.glaring).toBe(0);
});
