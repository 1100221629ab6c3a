import type { SceneGraph } from '../scene-graph.js';

/** A 2D engine, which paints each object over those before it. Its `children` are in that order. */
export interface FlatGraph<T> extends SceneGraph<T> {
  /** Whether it can only be drawn together with its descendants, as under a mask or a filter. */
  isIndivisible(object: T): boolean;
  /** How far its filters spread it and its descendants, in the screen's units: at least 1 if it has any, and Infinity if unknown. */
  filterReach(object: T): number;
}
