import type { GameState } from './game-state.js';
import type { Interceptor } from './intercept.js';

const ATTACHERS = ['framebufferTexture2D', 'framebufferTextureLayer', 'framebufferRenderbuffer'] as const;
const ALLOCATORS = ['renderbufferStorage', 'renderbufferStorageMultisample', 'drawingBufferStorage', 'texImage2D'];

/** One set of attachments, and those that have grown from it by one more. */
type Layout = WeakMap<object, Layout>;

/** Tells when the formats behind a game's framebuffer may have changed, as asking GL for them stalls. */
export class Attachments {
  readonly #state: GameState;
  readonly #images = new WeakMap<object, Map<GLenum, object | null>>();
  #layouts: Layout = new WeakMap();

  constructor(state: GameState) {
    this.#state = state;
  }

  /** The same object for as long as the bound draw framebuffer has the same images, also when a game swaps them in turn. */
  get key(): object {
    const framebuffer = this.#state.drawFramebuffer ?? this.#state.gl;
    let layout = after(this.#layouts, framebuffer);
    for (const image of this.#images.get(framebuffer)?.values() ?? []) layout = after(layout, image ?? this);
    return layout;
  }

  forget(): void {
    this.#layouts = new WeakMap();
  }

  readonly interceptor: Interceptor<WebGL2RenderingContext> = (inner) => {
    const state = this.#state;
    const methods: Record<string, unknown> = {};
    const follow = (name: string, note: (call: unknown[]) => void): void => {
      if (!(name in state.gl)) return;
      methods[name] = function (this: unknown, ...call: unknown[]) {
        Reflect.apply(Reflect.get(inner, name) as () => void, this, call);
        if (state.gameCalls) note(call);
      };
    };
    for (const name of ATTACHERS) {
      follow(name, (call) => {
        const framebuffer = call[0] === state.gl.READ_FRAMEBUFFER ? state.readFramebuffer : state.drawFramebuffer;
        const images = this.#images.get(framebuffer!) ?? new Map<GLenum, object | null>();
        images.set(call[1] as GLenum, call[name === 'framebufferTextureLayer' ? 2 : 3] as object | null);
        if (framebuffer) this.#images.set(framebuffer, images);
      });
    }
    // A texture that comes with pixels is an upload, which some games make on every frame.
    for (const name of ALLOCATORS) follow(name, (call) => call.some(isObject) || this.forget());
    return methods;
  };
}

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;

function after(layout: Layout, image: object): Layout {
  if (!layout.has(image)) layout.set(image, new WeakMap());
  return layout.get(image)!;
}
