import { mat4, vec3 } from 'gl-matrix';
import { type CameraPose, viewHeightAt } from './camera-pose.js';
import { copyMatrix, newMatrix, scaleAlong } from './matrix.js';
import { type Instances, Look, type SceneGraph } from './scene-graph.js';
import { MatrixTrack, NEW, ValueTrack } from './tracks.js';

const scratch = newMatrix();
const place: vec3 = [0, 0, 0];

/** The world is drawn first, the movers over it, and the overlay once over the finished blur. */
export type Layer = 'world' | 'movers' | 'overlay';

/** An object's instances, in the last frame and in this one. */
export class TrackedInstances {
  moves = false;
  count = 0;
  version = NaN;
  readonly track = new MatrixTrack((index, step) => {
    vec3.transformMat4(place, mat4.getTranslation(place, this.track.blend(scratch, index, 1)), this.#world);
    return viewHeightAt(this.#camera, place) / scaleAlong(this.#world, step);
  });
  readonly #world = newMatrix();
  #camera!: CameraPose;

  record({ matrices, count, version }: Instances, known: boolean, world: ArrayLike<number>, camera: CameraPose): void {
    if (version === this.version && count === this.count && !this.moves) return;
    const { track } = this;
    const knownCount = known ? this.count : 0;
    let moves = false;
    copyMatrix(this.#world, 0, world, 0);
    this.#camera = camera;
    track.beginFrame(count);
    for (let index = 0; index < count; index++)
      if (track.record(index, index < knownCount ? index : NEW, matrices, 16 * index)) moves = true;
    this.moves = moves;
    this.count = count;
    this.version = version;
  }

  pose({ matrices }: Instances, share: number): void {
    for (let index = 0; index < this.count; index++)
      if (this.track.travelled(index)) copyMatrix(matrices, 16 * index, this.track.blend(scratch, index, share), 0);
  }
}

/** What is known of one object in this frame. Its matrices are in the scene's `MatrixTrack`, at `index`. */
export class TrackedObject<T> {
  index = NEW;
  /** The last frame in which it was in the scene and shown. */
  seenIn = NaN;
  parent: TrackedObject<T> | null = null;
  placement = 0;
  /** Bits of `Look`, read only in frames in which something moves. */
  look = 0;
  /** Whether its own matrix is interpolated. */
  travels = false;
  /** Whether the game's callback poses it. */
  posedByGame = false;
  /** As a sky is that follows the camera. What is recorded of it is a frame late. */
  placedByHook = false;
  /** Whether it or an ancestor travels, or is posed by the game. */
  movesInWorld = false;
  /** Whether it moves in the world, changes shape, or has a bone that moves. */
  moves = false;
  /** Its place among those that move in the world. */
  moverIndex = 0;
  /** Of a bone: whether it moves a skin that has no motion vectors, and one that casts a shadow. */
  movesSkinWithoutVectors = false;
  movesShadow = false;
  /** Pixels that it moves in this frame: on the screen, and against the world behind it. */
  onScreen = 0;
  againstWorld = 0;
  /** Whether a smear would streak it, though it has no motion vectors, and it could be drawn over the finished blur. */
  maySitOnTop = false;
  /** Whether it moves or a mover passes behind it, and it could be drawn over the rest. */
  needsRedraws = false;
  layer: Layer = 'world';
  bones: readonly T[] | undefined;
  morph: ValueTrack | null = null;
  instances: TrackedInstances | null = null;

  constructor(readonly object: T) {}

  get shapeTravels(): boolean {
    return this.instances?.moves === true || this.morph?.moves === true;
  }

  /** Whether it changes shape by other means than bones. */
  get deforms(): boolean {
    return this.shapeTravels || (this.posedByGame && (this.morph !== null || this.instances !== null));
  }

  /** Whether motion vectors describe all of its motion. */
  get hasMotionVectors(): boolean {
    return (
      (this.look & (Look.OPAQUE | Look.RESHAPED)) === Look.OPAQUE &&
      !this.morph?.moves &&
      !(this.deforms && this.posedByGame)
    );
  }

  recordShape(graph: SceneGraph<T>, known: boolean, camera: CameraPose): void {
    const { object } = this;
    const weights = graph.morphWeights?.(object);
    const instances = graph.instances?.(object);
    this.bones = graph.bones?.(object);
    if (weights) (this.morph ??= new ValueTrack()).record(weights, known);
    else this.morph = null;
    if (instances)
      (this.instances ??= new TrackedInstances()).record(instances, known, graph.worldMatrix(object, scratch), camera);
  }

  /** After the game's callback has posed the scene for another time: leaves to it whatever it changed. */
  yieldToGame(graph: SceneGraph<T>, matrices: MatrixTrack): void {
    const { object, morph, instances } = this;
    const moved = matrices.differsFrom(this.index, graph.matrix(object, scratch));
    const morphed = morph?.yieldTo(graph.morphWeights!(object) ?? []) === true;
    const rearranged = instances !== null && instances.version !== graph.instances!(object)!.version;
    if (moved) this.travels = false;
    if (rearranged) instances.moves = false;
    this.posedByGame = moved || morphed || rearranged;
  }

  /** `share` is 0 for the last frame and 1 for this. */
  pose(graph: SceneGraph<T>, matrices: MatrixTrack, share: number): void {
    const { object, morph, instances } = this;
    if (this.travels) graph.setMatrix(object, matrices.blend(scratch, this.index, share));
    if (morph?.moves) morph.blend(graph.morphWeights!(object)!, share);
    if (!instances?.moves) return;
    instances.pose(graph.instances!(object)!, share);
    instances.version = graph.uploadInstances!(object);
  }

  release(graph: SceneGraph<T>, matrices: MatrixTrack): void {
    if (this.travels && graph.release(this.object, this.placement))
      this.placedByHook ||= matrices.differsFrom(this.index, graph.matrix(this.object, scratch));
  }
}
