import type { Frame } from 'zanzo';
import type { Controls, Values } from './controls.js';

/** Turns a time of the frame's clock into the scene's, which runs at the chosen speed. */
export type SceneTime = (time: number) => number;

/** A scene running with one set of values. A wipe has two. */
export interface SceneInstance {
  draw(frame: Required<Frame>, sceneTime: SceneTime): void;
  /** Forgets history, before a paused picture is drawn again. */
  reset?(): void;
  /** A line about the last frame. */
  status(): string;
}

/** What a scene can ask of the page. */
export interface Page {
  /** Shows a message, or none for an empty one. */
  notify(text: string): void;
  /** Draws a paused picture again. */
  redraw(): void;
}

export interface Scene<C extends Controls = Controls, S extends Controls = Controls> {
  readonly caption: string;
  readonly controls: C;
  /** Controls that both sides of a wipe have in common. */
  readonly shared?: S;
  /** Where the right side of a wipe starts out different from the left. */
  readonly contrast: Partial<Values<C>>;
  /** Seconds of earlier frames that a picture depends on. */
  readonly history?: number;
  /** `values` is live: the instance reads it on each frame. */
  create(gl: WebGL2RenderingContext, values: Values<C>, shared: Values<S>, page: Page): SceneInstance;
}

export function defineScene<C extends Controls, S extends Controls>(scene: Scene<C, S>): Scene {
  return scene;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(0)} MB`;
}
