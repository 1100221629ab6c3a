import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { BasicShadowMap, type LightShadow, type WebGLShadowMap } from 'three';
import { isLight, type Light } from './kinds.js';
import type { SceneMemory } from './scene-memory.js';
import { viewHeightAt } from './camera-view.js';

/** A sun's shadows are taken to fall this share of its map's width from their casters. */
const SHADOW_REACH = 0.25;

const aim: vec3 = [0, 0, 0];

function aimOf(out: vec3, { matrixWorld, target }: Light): vec3 {
  for (let axis = 0; axis < 3; axis++) {
    out[axis] = target ? target.matrixWorld.elements[12 + axis] - matrixWorld.elements[12 + axis] : 1;
  }
  return vec3.normalize(out, out);
}

/**
 * What the lights ask of a frame. A shadow's edge is a few texels of its map wide, and copies that lie no farther apart
 * merge. So the motion of shadows is counted in edges, each of which takes one draw.
 */
export class Lights {
  /** Whether one set of shadow maps serves the whole frame. */
  shadowsRest = true;
  /** After `measureTurns`: the most radians that a spotlight has turned, and the edges that a sun's shadows have moved. */
  spotTurn = 0;
  sunEdges = 0;
  readonly #lights: Light[] = [];
  readonly #finalAims: vec3[] = [];
  /** Shadows that are drawn on validate, and that the game has asked for in this frame. */
  readonly #requested: { needsUpdate: boolean }[] = [];
  #shadowMap!: WebGLShadowMap;

  /** Call it with the scene as the game left it. */
  find(memory: SceneMemory, shadowMap: WebGLShadowMap): void {
    let count = 0;
    this.#shadowMap = shadowMap;
    this.shadowsRest = !memory.hasCallback;
    while (this.#requested.pop());
    this.#noteRequest(shadowMap);
    for (const { object, movesItself } of memory.nodes) {
      if (movesItself && object.castShadow) this.shadowsRest = false;
      if (!isLight(object)) continue;
      this.#lights[count] = object;
      aimOf((this.#finalAims[count++] ??= [0, 0, 0]), object);
      this.#noteRequest(this.#shadowOf(object));
      if (object.castShadow && memory.lightMoves(object)) this.shadowsRest = false;
    }
    this.#lights.length = count;
  }

  /** three forgets a request at the first render. Returns whether there is any that later renders need too. */
  renewRequests(): boolean {
    if (this.shadowsRest) return false;
    for (const shadows of this.#requested) shadows.needsUpdate = true;
    return this.#requested.length > 0;
  }

  /** Call it with the scene posed at another time. */
  measureTurns(): void {
    this.spotTurn = this.sunEdges = 0;
    for (let index = 0; index < this.#lights.length; index++) {
      const light = this.#lights[index];
      const turn = vec3.distance(aimOf(aim, light), this.#finalAims[index]);
      const shadow = this.#shadowOf(light);
      if (!light.isDirectionalLight) this.spotTurn = Math.max(this.spotTurn, turn);
      else if (shadow) {
        this.sunEdges = Math.max(this.sunEdges, (turn * SHADOW_REACH * shadow.mapSize.y) / this.#edgeTexels(shadow));
      }
    }
  }

  /** The world width of the sharpest edge that a caster at `place` throws. Infinity if it throws none. */
  edgeWidthAt(place: ReadonlyVec3): number {
    let width = Infinity;
    for (const light of this.#lights) {
      const shadow = this.#shadowOf(light);
      if (!shadow) continue;
      width = Math.min(width, (this.#edgeTexels(shadow) * viewHeightAt(shadow.camera, place)) / shadow.mapSize.y);
    }
    return width;
  }

  #noteRequest(shadows: WebGLShadowMap | LightShadow | undefined): void {
    if (shadows?.needsUpdate && !shadows.autoUpdate) this.#requested.push(shadows);
  }

  #shadowOf({ castShadow, shadow }: Light): LightShadow | undefined {
    return this.#shadowMap.enabled && castShadow ? shadow : undefined;
  }

  #edgeTexels({ radius }: LightShadow): number {
    return this.#shadowMap.type === BasicShadowMap ? 1 : 1 + 2 * radius;
  }
}
