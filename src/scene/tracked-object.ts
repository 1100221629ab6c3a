import { mat4 } from 'gl-matrix';
import { newMatrix, sameMatrix } from './matrix.js';
import type { Clock } from './pace.js';
import { Path } from './path.js';
import { Look, type SceneGraph } from './scene-graph.js';
import { TrackedInstances } from './tracked-instances.js';
import { ValueTrack } from './value-track.js';

const scratch = newMatrix();

export const Jump = { SHIFT: 1, TURN: 2 } as const;

/** What is known of one object in this frame. The fields that are read of every still object come first. */
export class TrackedObject<T> {
  /** As the game left it. */
  readonly matrix = newMatrix();
  parent: TrackedObject<T> | null = null;
  /** Its place among the scene's objects. */
  index = 0;
  /** The last frame in which it was in the scene and shown. */
  seenIn = 0;
  /** The last in which its children were looked at, and how many objects its branch had then, itself included. */
  walkedIn = 0;
  size = 1;
  /** Whether no descendant was watched or pinned then, and whether they were passed over in this frame. */
  isQuiet = false;
  isPassedOver = false;
  /** Bits of `Look`, as of the last frame in which it was active. */
  look = 0;
  /** Whether it may move though its matrix stays: between two steps, or by bones, morph weights or instances. */
  watched = false;
  /** Bits of `Jump`: how it or an ancestor jumped in this frame. */
  jumps = 0;
  /** Whether it or an ancestor travels, or is posed by the game. */
  movesInWorld = false;
  placement = 0;
  /** Whether it was not shown in the frame before it was last active. */
  isNew = false;
  /** Whether its own matrix is interpolated. */
  travels = false;
  /** Its world matrix in this frame, if it goes with the camera so as to stay sharp on the screen. */
  pinnedAt: mat4 | null = null;
  /** The radians that it or an ancestor turns in this frame, if that is too fast for straight streaks. */
  spin = 0;
  /** Whether the game's callback poses it. */
  posedByGame = false;
  /** Whether it moves in the world, changes shape, or has a bone that moves. */
  moves = false;
  bonesMove = false;
  /** Pixels that it moves on the screen in this frame. */
  onScreen = 0;
  bones: TrackedObject<T>[] | null = null;
  morph: ValueTrack | null = null;
  instances: TrackedInstances | null = null;
  /** A mover's world matrix in each `Instant`, and the use of that instant in which it was worked out. */
  worlds: { matrix: mat4; use: number }[] | null = null;
  #path: Path | null = null;
  #pinned: mat4 | null = null;
  /** As a sky is that follows the camera. What is recorded of it is a frame late. */
  #placedByHook = false;

  constructor(readonly object: T) {}

  /** Whether it changes shape by other means than bones. */
  get deforms(): boolean {
    const { morph, instances } = this;
    return instances?.moves || morph?.moves || (this.posedByGame && (morph !== null || instances !== null));
  }

  /** Whether velocities describe all of its motion. */
  get hasMotionVectors(): boolean {
    const isSolid = (this.look & (Look.OPAQUE | Look.RESHAPED)) === Look.OPAQUE;
    return isSolid && this.spin === 0 && !(this.deforms && this.posedByGame);
  }

  hasChanged(graph: SceneGraph<T>): boolean {
    const { object, matrix } = this;
    return !(graph.hasMatrix?.(object, matrix) ?? sameMatrix(matrix, graph.matrix(object, scratch)));
  }

  /** Ends a frame in which it was active. */
  rest(): void {
    this.travels = this.posedByGame = this.movesInWorld = this.moves = this.bonesMove = false;
    this.onScreen = this.jumps = this.spin = 0;
    this.pinnedAt = null;
  }

  /** `known` says that it may have come from where it was in the last frame. */
  record(graph: SceneGraph<T>, clock: Clock, known: boolean): void {
    const { object, matrix, parent } = this;
    const now = graph.matrix(object, scratch);
    const changed = !sameMatrix(matrix, now);
    const path = known && changed ? (this.#path ??= new Path()) : this.#path;
    if (path && (changed || this.watched)) {
      this.travels = path.record(
        clock,
        known && !this.#placedByHook,
        matrix,
        now,
        graph.pivot?.(object),
        graph.angles?.(object),
      );
      this.jumps = (path.shift.jumped ? Jump.SHIFT : 0) | (path.turn.jumped ? Jump.TURN : 0);
      this.spin = path.spin;
    }
    if (changed) mat4.copy(matrix, now);
    this.watched = this.movesInWorld = this.travels;
    if (parent) {
      this.movesInWorld ||= parent.movesInWorld;
      this.jumps |= parent.jumps;
      this.spin += parent.spin;
    }
    this.look = graph.look(object);
    if (this.look & Look.DRAWN) this.#recordShape(graph, clock, known);
    else this.bones = this.morph = this.instances = null;
  }

  /** Has it go with the camera in this frame. */
  pin(graph: SceneGraph<T>): void {
    this.pinnedAt = mat4.copy((this.#pinned ??= newMatrix()), graph.worldMatrix(this.object, scratch));
    this.movesInWorld = true;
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

  /** `share` is 1 for this frame, and 0 a frame before. */
  matrixAt(out: mat4, share: number): mat4 {
    return this.travels && share !== 1 ? this.#path!.at(out, share) : mat4.copy(out, this.matrix);
  }

  pose(graph: SceneGraph<T>, share: number): void {
    if (this.travels) graph.setMatrix(this.object, share === 1 ? this.matrix : this.#path!.at(scratch, share));
    this.poseShape(graph, share);
  }

  poseShape(graph: SceneGraph<T>, share: number): void {
    const { object, morph, instances } = this;
    if (morph?.moves) morph.blend(graph.morphWeights!(object)!, share);
    if (!instances?.moves) return;
    instances.pose(graph.instances!(object)!, share);
    instances.version = graph.uploadInstances!(object);
  }

  release(graph: SceneGraph<T>): void {
    if ((this.travels || this.pinnedAt) && graph.release(this.object, this.placement))
      this.#placedByHook ||= this.hasChanged(graph);
  }

  #recordShape(graph: SceneGraph<T>, clock: Clock, known: boolean): void {
    const { object } = this;
    const weights = graph.morphWeights?.(object);
    const instances = graph.instances?.(object);
    this.bones = graph.bones?.(object) ? (this.bones ?? []) : null;
    this.watched ||= Boolean(weights ?? instances ?? this.bones);
    if (weights) (this.morph ??= new ValueTrack()).record(clock, weights, known);
    else this.morph = null;
    if (!instances) return void (this.instances = null);
    const capacity = Math.floor(instances.values.length / instances.stride);
    if (this.instances?.capacity !== capacity) this.instances = new TrackedInstances(capacity, instances.stride);
    this.instances.record(clock, instances, known);
  }
}
