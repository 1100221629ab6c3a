import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { GPUParticleSystem } from '@babylonjs/core/Particles/gpuParticleSystem.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import '@babylonjs/core/Particles/webgl2ParticleSystem.js';
import { PassPostProcess } from '@babylonjs/core/PostProcesses/passPostProcess.js';
import { Scene } from '@babylonjs/core/scene.js';

/** A dark hero, and a turning bar in a parent, cast shadows on a wall. */
export async function start({ step, offscreen }) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 96, height: 64 });
  const engine = new Engine(canvas, true);
  const scene = new Scene(engine);
  const camera = new FreeCamera('camera', new Vector3(0, 0, -8), scene);
  camera.minZ = 0.1;
  if (offscreen) new PassPostProcess('pass', 1, camera);
  const shadows = new ShadowGenerator(128, new DirectionalLight('sun', new Vector3(0.3, -0.4, 1), scene));
  shadows.getLight().position.set(-3, 4, -10);

  function box(size, color) {
    const mesh = CreateBox('box', size, scene);
    mesh.material = new StandardMaterial('paint', scene);
    Object.assign(mesh.material, { diffuseColor: Color3.Black(), specularColor: Color3.Black(), ...color });
    return mesh;
  }
  const wall = box(
    { width: 30, height: 20 },
    { diffuseColor: Color3.Gray(), emissiveColor: new Color3(0.3, 0.3, 0.4) },
  );
  wall.position.z = 2;
  wall.receiveShadows = true;
  const hero = box({ depth: 0.1 }, { emissiveColor: Color3.FromInts(32, 0, 0) });
  const bar = box({ width: 3, height: 0.4, depth: 0.4 }, { emissiveColor: Color3.Yellow() });
  const wheel = (bar.parent = new TransformNode('wheel', scene));
  wheel.position.y = -0.8;
  shadows.addShadowCaster(hero).addShadowCaster(bar);

  const particleTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  const particles = [new ParticleSystem('cpu', 8, scene), new GPUParticleSystem('gpu', { capacity: 8 }, scene)];
  for (const system of particles) Object.assign(system, { particleTexture, emitter: new Vector3(0, 50, 0) }).start();

  scene.onBeforeRenderObservable.add(step);
  engine.runRenderLoop(() => scene.render());
  await kit.showFramesUntil(() => scene.isReady() && particles.every((system) => system._actualFrame > 0));

  return {
    canvas,
    blurred: scene,
    get trailed() {
      engine.stopRenderLoop();
      return scene;
    },
    movers: [hero, wheel],
    place(at, pan) {
      hero.position.set(-4 + 1.3 * at, 2, 0);
      wheel.rotation.z = 2 + 0.5 * at;
      camera.position.x = pan / 10;
    },
    startDrifting() {
      const ages = particles.map((system) => system._actualFrame);
      return () => particles.map((system, index) => system._actualFrame - ages[index]);
    },
    resize: (width, height) => engine.setSize(width, height),
  };
}
