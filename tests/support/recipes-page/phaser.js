import * as Phaser from '../../../node_modules/phaser/dist/phaser.esm.min.js';

/** A dark hero and a turning, glowing bar with a child. */
export async function start({ setUp, step }) {
  let scene;
  const config = {
    width: 96,
    height: 64,
    backgroundColor: '#c0d0e0',
    banner: false,
    audio: { noAudio: true },
    fps: { smoothStep: false },
    scene: {
      create() {
        scene = this;
      },
      update: () => step(),
    },
  };
  const { game } = await kit.runSnippet(setUp, { Phaser, config });
  await kit.showFramesUntil(() => scene);

  scene.add.rectangle(70, 54, 14, 10, 0x40a040);
  const hero = scene.add.rectangle(0, 12, 10, 10, 0x200000);
  const bar = scene.add.rectangle(0, 0, 30, 4, 0xffffff);
  const wheel = scene.add.container(40, 40, [bar]);
  bar.enableFilters().filters.external.addGlow(0xff4000, 4, 0, 1, false, 4, 4);
  const camera = scene.cameras.main;

  return {
    canvas: game.canvas,
    blurred: scene,
    trailed: game,
    movers: [hero, wheel],
    place(at, pan) {
      hero.x = 10 + 12 * at;
      wheel.setRotation(2 + 0.5 * at).setScale(1 + 0.05 * at, 1);
      if (pan) camera.setScroll(pan, 0);
    },
    /** Starts something that the engine advances by itself, and returns a function that reads it. */
    startDrifting() {
      camera.startFollow(hero, false, 0.25, 0.25).setScroll(0, 0);
      return () => [camera.scrollX, camera.scrollY];
    },
    stopDrifting: () => camera.stopFollow(),
    resize: (width, height) => game.scale.resize(width, height),
  };
}
