import * as BABYLON from '@babylonjs/core';
import { mat4, type vec3 } from 'gl-matrix';
import { texelsOf } from '../demo/world/textures.js';
import type { World } from '../demo/world/world.js';

export interface BabylonScene {
  /** Draws the movers turned by `angle`. */
  draw(angle: number): void;
  setBlur(settings: { strength: number; samples: number }): Promise<void>;
}

/** The same unlit scene in Babylon.js, whose movers turn as one about `axis`. */
export async function babylonScene(gl: WebGL2RenderingContext, world: World, axis: vec3): Promise<BabylonScene> {
  BABYLON.Logger.LogLevels = BABYLON.Logger.ErrorLogLevel;
  const engine = new BABYLON.Engine(gl);
  const scene = Object.assign(new BABYLON.Scene(engine), {
    useRightHandedSystem: true,
    useConstantAnimationDeltaTime: true,
  });
  const camera = Object.assign(new BABYLON.TargetCamera('', new BABYLON.Vector3(0, 0, 6), scene), {
    fov: (46 * Math.PI) / 180,
  });
  camera.setTarget(BABYLON.Vector3.Zero());
  const pivot = new BABYLON.TransformNode('', scene);
  for (const actor of [...world.scenery, ...world.movers]) {
    const { mesh: vertices, pattern, repeat = [1, 1], tint = [1, 1, 1] } = actor;
    const mesh = new BABYLON.Mesh('', scene, world.movers.includes(actor) ? pivot : null);
    const data = {
      positions: [...vertices.position],
      normals: [...vertices.normal],
      uvs: [...vertices.texcoord],
      indices: [...vertices.indices],
    };
    Object.assign(new BABYLON.VertexData(), data).applyToMesh(mesh);
    const model = mat4.create();
    actor.pose(model, 0);
    mesh.bakeTransformIntoVertices(BABYLON.Matrix.FromArray(model));
    const texture = BABYLON.RawTexture.CreateRGBATexture(
      new Uint8Array(texelsOf(pattern).buffer),
      pattern.width,
      pattern.height,
      scene,
    );
    Object.assign(texture, {
      uScale: repeat[0],
      vScale: repeat[1],
      wrapU: BABYLON.Texture.WRAP_ADDRESSMODE,
      wrapV: BABYLON.Texture.WRAP_ADDRESSMODE,
    });
    const look = {
      diffuseTexture: texture,
      emissiveColor: new BABYLON.Color3(...tint),
      disableLighting: true,
      backFaceCulling: false,
    };
    mesh.material = Object.assign(new BABYLON.StandardMaterial('', scene), look);
  }

  let blur: BABYLON.MotionBlurPostProcess | null = null;
  const draw = (angle: number): void => {
    pivot.rotationQuaternion = BABYLON.Quaternion.RotationAxis(BABYLON.Vector3.FromArray(axis), angle);
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };
  await scene.whenReadyAsync();
  return {
    draw,
    async setBlur(settings) {
      blur ??= new BABYLON.MotionBlurPostProcess('', scene, 1, camera);
      blur.motionStrength = settings.strength;
      if (blur.motionBlurSamples !== settings.samples) blur.motionBlurSamples = settings.samples;
      // Its shaders load and compile in the background.
      for (
        let readyFrames = 0;
        readyFrames < 3;
        readyFrames = scene.isReady() && blur.isReady() ? readyFrames + 1 : 0
      ) {
        draw(0);
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    },
  };
}
