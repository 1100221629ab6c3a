import type { Object3D, WebGLShadowMap } from 'three';
import { Look } from '../scene/scene-graph.js';
import type { TrackedObject } from '../scene/tracked-object.js';
import type { ThreeLight } from './objects.js';

type Shadows = Pick<WebGLShadowMap, 'autoUpdate' | 'needsUpdate'>;

/** Shadow maps that are drawn on demand, and that the game has asked for. three forgets that at the first render. */
export class ShadowRequests {
  readonly #requested: Shadows[] = [];

  /** Call it before the frame's first render. While shadows rest, that render is enough. */
  find(objects: readonly TrackedObject<Object3D>[], shadowMap: WebGLShadowMap, shadowsRest: boolean): void {
    this.#requested.length = 0;
    if (shadowsRest || !shadowMap.enabled) return;
    this.#note(shadowMap);
    for (const { object, look } of objects) {
      if (look & Look.LIGHT && look & Look.CASTS_SHADOW) this.#note((object as ThreeLight).shadow);
    }
  }

  /** Asks for them again. Returns whether there are any. */
  renew(): boolean {
    for (const shadows of this.#requested) shadows.needsUpdate = true;
    return this.#requested.length > 0;
  }

  #note(shadows: Shadows | undefined): void {
    if (shadows?.needsUpdate && !shadows.autoUpdate) this.#requested.push(shadows);
  }
}
