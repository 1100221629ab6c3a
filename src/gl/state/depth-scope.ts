/** The contexts whose depth state is reversed at this moment, and by which means. */
export const reversedContexts = new WeakMap<WebGL2RenderingContext, 'clip-control' | 'frag-depth'>();

/** Depth state that holds for the length of a pass. `ReversedZ` has one, which other passes can borrow. */
export interface DepthScope {
  readonly gl: WebGL2RenderingContext;
  readonly floatDepth: boolean;
  /** Returns the function that leaves it, unless it changed nothing. */
  enter(): (() => void) | null;
}

/** The scope of each `ReversedZ`. Looking it up here keeps that class out of a game that does not use it. */
export const depthScopes = new WeakMap<object, DepthScope>();
