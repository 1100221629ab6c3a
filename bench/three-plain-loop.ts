import * as THREE from 'three';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import type { Loop } from './baselines.js';

/** The plain loop as a careful programmer writes it in three.js. Its draw function poses the scene. */
export function threePlainLoop(
  renderer: THREE.WebGLRenderer,
  scene: THREE.Scene,
  camera: THREE.Camera,
  sumType: THREE.TextureDataType = THREE.HalfFloatType,
): Loop {
  const { width, height } = renderer.domElement;
  const drawn = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType });
  const sum = new THREE.WebGLRenderTarget(width, height, { type: sumType, depthBuffer: false });
  const material = new THREE.MeshBasicMaterial({
    map: drawn.texture,
    blending: THREE.CustomBlending,
    depthTest: false,
  });
  Object.assign(material, { blendSrc: THREE.ConstantAlphaFactor, blendDst: THREE.OneMinusConstantAlphaFactor });
  const quad = new FullScreenQuad(material);
  const output = Object.assign(new OutputPass(), { renderToScreen: true });
  renderer.extensions.get('EXT_float_blend');
  return (pose, count) => {
    for (let index = 0; index < count; index++) {
      pose((index + 0.5) / count - 0.5);
      renderer.setRenderTarget(drawn);
      renderer.render(scene, camera);
      material.blendAlpha = 1 / (index + 1);
      renderer.setRenderTarget(sum);
      renderer.autoClear = false;
      quad.render(renderer);
      renderer.autoClear = true;
    }
    output.render(renderer, sum, sum, 0, false);
  };
}
