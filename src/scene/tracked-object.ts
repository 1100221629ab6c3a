import { mat4 } from 'gl-matrix';
import { IDENTITY, newMatrix, sameMatrix } from './matrix.js';
import { type CameraPose, Look, Placement, type SceneGraph } from './scene-graph.js';
import { TrackedInstances } from './tracked-instances.js';
import { Arc } from './transform.js';
import { canBlend, isJump, isSudden } from './travel.js';
import { ValueTrack } from './value-track.js';

const scratch = newMatrix();
const space = newMatrix();

/** The world is drawn first, the movers over it, and the overlay once over the finished blur. */
export type Layer = 'world' | 'movers' | 'overlay';

/** What is known of one object in this frame. The fields that are read of every still object come first. */
export class TrackedObject<T> {
  /** As the game left it. */
  readonly matrix = newMatrix();
  parent: TrackedObject<T> | null = null;
  /** Its place among the scene's objects. */
  index = 0;
  /** The last frame in which it was in the scene and shown. */
  seenIn = 0;
  /** Bits of `Look`, as of the last frame in which it was active. */
  look = 0;
  /** Whether it has bones, morph weights or instances. */
  hasShape = false;
  /** Whether it or an ancestor travels, or is posed by the game. */
  movesInWorld = false;
  placement = 0;
  /** Whether its own matrix is interpolated. */
  travels = false;
  /** Whether the game's callback poses it. */
  posedByGame = false;
  /** Whether it moves in the world, changes shape, or has a bone that moves. */
  moves = false;
  bonesMove = false;
  /** Pixels that it moves in this frame: on the screen, and against the world behind it. */
  onScreen = 0;
  againstWorld = 0;
  /** Whether a smear would streak it, though it has no motion vectors, and it could be drawn over the finished blur. */
  maySitOnTop = false;
  /** Whether it moves or a mover passes behind it, and it could be drawn over the rest. */
  needsRedraws = false;
  layer: Layer = 'world';
  bones: TrackedObject<T>[] | null = null;
  morph: ValueTrack | null = null;
  instances: TrackedInstances | null = null;
  /** A mover's world matrix in each `Instant`, and the use of that instant in which it was worked out. */
  worlds: { matrix: mat4; use: number }[] | null = null;
  #arc: Arc | null = null;
  /** How far it moved to get here, whether it travelled or jumped. */
  #distance = 0;
  #changedIn = 0;
  /** As a sky is that follows the camera. What is recorded of it is a frame late. */
  #placedByHook = false;

  constructor(readonly object: T) {}

  /** Whether it changes shape by other means than bones. */
  get deforms(): boolean {
    const { morph, instances } = this;
    return instances?.moves || morph?.moves || (this.posedByGame && (morph !== null || instances !== null));
  }

  /** Whether motion vectors describe all of its motion. */
  get hasMotionVectors(): boolean {
    const isSolid = (this.look & (Look.OPAQUE | Look.RESHAPED)) === Look.OPAQUE;
    return isSolid && !this.morph?.moves && !(this.deforms && this.posedByGame);
  }

  hasChanged(graph: SceneGraph<T>): boolean {
    return !sameMatrix(this.matrix, graph.matrix(this.object, scratch));
  }

  /** Ends a frame in which it was active. */
  rest(): void {
    this.travels = this.posedByGame = this.movesInWorld = this.moves = this.bonesMove = false;
    this.maySitOnTop = this.needsRedraws = false;
    this.onScreen = this.againstWorld = 0;
  }

  /** `known` says that it may have come from where it was in the last frame. */
  record(graph: SceneGraph<T>, known: boolean, camera: CameraPose, isCamera: boolean): void {
    const { object, matrix } = this;
    const now = graph.matrix(object, scratch);
    if (!sameMatrix(matrix, now)) {
      if (known && !this.#placedByHook && canBlend(matrix, now)) {
        const distance = Math.sqrt(
          (now[12] - matrix[12]) ** 2 + (now[13] - matrix[13]) ** 2 + (now[14] - matrix[14]) ** 2,
        );
        const sudden = isSudden(distance, this.#changedIn === this.seenIn - 1 ? this.#distance : 0);
        const parent = this.placement & Placement.WORLD_SPACE ? null : graph.parent(object);
        this.#distance = distance;
        this.#changedIn = this.seenIn;
        // A camera's cut is found from the whole picture.
        this.travels =
          isCamera || !sudden || !isJump(matrix, now, parent ? graph.worldMatrix(parent, space) : IDENTITY, camera);
      }
      if (this.travels) (this.#arc ??= new Arc()).set(matrix, now);
      mat4.copy(matrix, now);
    }
    this.movesInWorld = this.travels || this.parent?.movesInWorld === true;
    this.look = graph.look(object);
    if (this.look & Look.DRAWN) this.#recordShape(graph, known, camera);
  }

  /** After the game's callback has posed the scene for another time: leaves to it whatever it changed. */
  yieldToGame(graph: SceneGraph<T>): void {
    const { object, morph, instances } = this;
    const moved = this.hasChanged(graph);
    const morphed = morph?.yieldTo(graph.morphWeights!(object) ?? []) === true;
    const rearranged = instances !== null && instances.version !== graph.instances!(object)!.version;
    if (moved) this.travels = false;
    if (rearranged) instances.moves = false;
    this.posedByGame = moved || morphed || rearranged;
  }

  /** `share` is 0 for the last frame and 1 for this. */
  matrixAt(out: mat4, share: number): mat4 {
    return this.travels && share !== 1 ? this.#arc!.at(out, share) : mat4.copy(out, this.matrix);
  }

  pose(graph: SceneGraph<T>, share: number): void {
    const { object, morph, instances } = this;
    if (this.travels) graph.setMatrix(object, share === 1 ? this.matrix : this.#arc!.at(scratch, share));
    if (morph?.moves) morph.blend(graph.morphWeights!(object)!, share);
    if (!instances?.moves) return;
    instances.pose(graph.instances!(object)!, share);
    instances.version = graph.uploadInstances!(object);
  }

  release(graph: SceneGraph<T>): void {
    if (this.travels && graph.release(this.object, this.placement)) this.#placedByHook ||= this.hasChanged(graph);
  }

  #recordShape(graph: SceneGraph<T>, known: boolean, camera: CameraPose): void {
    const { object } = this;
    const weights = graph.morphWeights?.(object);
    const instances = graph.instances?.(object);
    this.bones = graph.bones?.(object) ? (this.bones ?? []) : null;
    this.hasShape = Boolean(weights ?? instances ?? this.bones);
    if (weights) (this.morph ??= new ValueTrack()).record(weights, known);
    else this.morph = null;
    if (!instances) return;
    const capacity = instances.matrices.length >> 4;
    if (this.instances?.capacity !== capacity) this.instances = new TrackedInstances(capacity);
    this.instances.record(instances, known, graph.worldMatrix(object, space), camera);
  }
}
