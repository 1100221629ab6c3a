import type uPlot from 'uplot';
import type { Controls, Values } from './controls.js';
import type { PlotSpec } from './plot.js';

export interface DemoFrame {
  /** Seconds of the page's clock, which stands still in a pause. */
  readonly time: number;
  readonly delta: number;
  /** How many seconds pass in the scene for each of the clock's. */
  readonly speed: number;
  /** Turns a time of the clock into the scene's. */
  readonly sceneTime: (time: number) => number;
  /** The milliseconds since the last frame as measured, or null for a frame that is drawn in a pause. */
  readonly interval: number | null;
}

/** The scene's world, drawn on one canvas with one set of values. A comparison has two. */
export interface View {
  draw(frame: DemoFrame): void;
  /** Forgets earlier frames, when the next one does not follow from them. */
  reset?(): void;
  /** A few words about the last frame. */
  status?(): string;
  /** Called after each frame. Says what keeps the picture from looking as it should, and what to choose. */
  limit?(frame: DemoFrame): string | undefined;
  /** The data of the scene's plot. */
  measurements?(): uPlot.AlignedData;
}

/** What a scene can ask of the page. */
export interface Page {
  /** Shows a message, or none for an empty one. */
  notify(text: string): void;
  /** Draws a paused picture again. */
  redraw(): void;
}

export interface Comparison<C extends Controls = Controls, S extends Controls = Controls> {
  readonly name: string;
  /** Each side's label, and where its values differ from the initial ones. */
  readonly left: readonly [label: string, values?: Partial<Values<C>>];
  readonly right: readonly [label: string, values?: Partial<Values<C>>];
  readonly shared?: Partial<Values<S>>;
}

/** A scene's module is loaded only for its own page, so the world that its views share can live in the module. */
export interface Scene<C extends Controls = Controls, S extends Controls = Controls> {
  readonly caption: string;
  /** The lines that make the effect in a game. */
  readonly code: string;
  readonly controls: C;
  /** Controls that both sides have in common. */
  readonly shared?: S;
  /** The page opens on the first. */
  readonly comparisons: readonly Comparison<NoInfer<C>, NoInfer<S>>[];
  readonly layout: 'side-by-side' | 'wipe';
  /** Opens on the right side alone. */
  readonly opensSingle?: boolean;
  /** Whether its canvases need a stencil buffer. */
  readonly stencil?: boolean;
  readonly plot?: PlotSpec;
  /** Seconds of earlier frames that a picture depends on. */
  history?(values: Values<C>): number;
  /** Called once, to listen for input. */
  start?(page: Page): void;
  /** `values` and `shared` are live: the view reads them on each frame. */
  createView(gl: WebGL2RenderingContext, values: Values<C>, shared: Values<S>): View | Promise<View>;
}

export function defineScene<C extends Controls, S extends Controls>(scene: Scene<C, S>): Scene {
  return scene;
}
