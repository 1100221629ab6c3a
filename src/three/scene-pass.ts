import type { Camera, Scene } from 'three';
import { validate } from '../checks.js';
import type { Schema } from '../options.js';
import { ComposerPass } from './composer-pass.js';
import { CAMERA, OBJECT_3D } from './objects.js';

/** A pass that renders from a scene and a camera. Either may be replaced between frames. */
export abstract class ScenePass<Settings extends object, Parts> extends ComposerPass<Settings, Parts> {
  /** @internal */
  constructor(
    owner: string,
    schema: Schema<Settings>,
    public scene: Scene,
    public camera: Camera,
    options: Partial<Settings>,
  ) {
    super(owner, schema, options);
    validate(owner, 'scene', scene, OBJECT_3D);
    validate(owner, 'camera', camera, CAMERA);
  }

  /** Set by `setMainScene` of pmndrs's composer. */
  set mainScene(scene: Scene) {
    this.scene = scene;
  }

  /** Set by `setMainCamera` of pmndrs's composer. */
  set mainCamera(camera: Camera) {
    this.camera = camera;
  }
}
