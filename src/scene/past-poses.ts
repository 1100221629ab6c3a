import { mat4, type ReadonlyMat4, type ReadonlyVec4 } from 'gl-matrix';
import { newMatrix } from './matrix.js';
import { Clock } from './pace.js';
import { Path } from './path.js';
import { PoseHistory } from './pose-history.js';
import { type Box, Look, Placement, type SceneGraph } from './scene-graph.js';
import { ScreenBounds } from './screen-bounds.js';

/** One object of the hierarchy. */
interface Part {
  readonly history: PoseHistory;
  readonly path: Path;
  /** As it was last recorded. Null while that was not finite: such a part is left as the game has it. */
  last: mat4 | null;
  /** As the game left them. */
  readonly matrix: mat4;
  placement: number;
}

/** The share of a frame that a jump takes, so that no ghost lies on its way. */
const JUMP_TIME = 1e-6;

const scratch = newMatrix();
const recorded: { matrix: ReadonlyMat4 } = { matrix: scratch };
const box: Box = { min: [0, 0, 0], max: [0, 0, 0] };

/** Keeps a `PoseHistory` for each object of a hierarchy, to put it back where it was many frames ago, as for a ghost. */
export class PastPoses<T extends object> {
  /** How far back it reaches, from the next `reset` on. */
  seconds = 0;
  readonly #graph: SceneGraph<T>;
  readonly #root: T;
  readonly #toParent = newMatrix();
  readonly #bounds = new ScreenBounds();
  readonly #clock = new Clock();
  #parts = new WeakMap<T, Part>();

  constructor(graph: SceneGraph<T>, root: T) {
    this.#graph = graph;
    this.#root = root;
  }

  reset(): void {
    this.#parts = new WeakMap();
  }

  /** The hierarchy's world matrices must be up to date. */
  record(time: number): void {
    const graph = this.#graph;
    const clock = this.#clock;
    const parent = graph.parent(this.#root);
    clock.advance(time - clock.now);
    if (!parent || !mat4.invert(this.#toParent, graph.worldMatrix(parent, scratch))) mat4.identity(this.#toParent);
    this.#each(this.#root, (object, part) => {
      if (!part) {
        part = {
          history: new PoseHistory({ seconds: this.seconds }),
          path: new Path(),
          last: null,
          matrix: newMatrix(),
          placement: 0,
        };
        this.#parts.set(object, part);
      }
      mat4.copy(part.matrix, graph.matrix(object, scratch));
      part.placement = graph.placement(object);
      // The root's past stays where it was in the world, even if its parent moves on.
      recorded.matrix = object === this.#root ? graph.worldMatrix(object, scratch) : part.matrix;
      const { history, path, last } = part;
      if (!(recorded.matrix as number[]).every(Number.isFinite)) return void (part.last = null);
      if (last) path.record(clock, true, last, recorded.matrix);
      else history.teleport();
      const jumped = last && (path.shift.jumped || path.turn.jumped);
      if (jumped) history.record(clock.last + JUMP_TIME * (time - clock.last), recorded);
      history.record(time, recorded);
      part.last = mat4.copy(last ?? newMatrix(), recorded.matrix);
    });
  }

  /** `restore` must follow. */
  pose(time: number): void {
    this.#each(this.#root, (object, part) => {
      if (!part?.last) return;
      part.history.matrixAt(scratch, time);
      const isInWorld = object === this.#root && !(part.placement & Placement.WORLD_SPACE);
      this.#graph.setMatrix(object, isInWorld ? mat4.multiply(scratch, this.#toParent, scratch) : scratch);
    });
    this.#graph.update(this.#root);
  }

  restore(): void {
    this.#each(this.#root, (object, part) => {
      if (!part) return;
      this.#graph.setMatrix(object, part.matrix);
      this.#graph.release(object, part.placement);
    });
    this.#graph.update(this.#root);
  }

  /** Writes the window pixels that the hierarchy is sure to stay inside at all of `times`. It leaves it posed. */
  findBounds(out: number[], times: readonly number[], viewProjection: ReadonlyMat4, viewport: ReadonlyVec4): void {
    this.#bounds.begin(viewport);
    for (const time of times) {
      this.pose(time);
      this.#addBounds(this.#root, viewProjection);
    }
    this.#bounds.write(out);
  }

  #addBounds(object: T, viewProjection: ReadonlyMat4): void {
    const graph = this.#graph;
    if (graph.placement(object) & Placement.HIDDEN) return;
    if (graph.look(object) & Look.DRAWN) {
      if (!graph.box(box, object, 'sure')) return this.#bounds.addEverything();
      if (this.#bounds.sweep.measure(box, viewProjection, graph.worldMatrix(object, scratch))) this.#bounds.add(0);
    }
    for (const child of graph.children(object)) this.#addBounds(child, viewProjection);
  }

  #each(object: T, visit: (object: T, part: Part | undefined) => void): void {
    visit(object, this.#parts.get(object));
    for (const child of this.#graph.children(object)) this.#each(child, visit);
  }
}
