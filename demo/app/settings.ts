import { SCENES } from '../scenes/index.js';
import { choice, type Controls, parse, slider, toggle, type Values } from './controls.js';
import type { Scene } from './scene.js';

export const APP_CONTROLS = {
  scene: choice<string>('cube', Object.keys(SCENES)),
  view: choice('single', ['single', 'wipe', 'difference']),
  split: slider(0.5, 0, 1, 0.001),
  gain: slider(8, 1, 64, 1),
  speed: slider(1, 0, 6, 0.05),
  paused: toggle(false),
  time: slider(0, 0, 1e6, 0.001),
};

/** Everything the page shows, read from and written to its URL. */
export class Settings {
  readonly app: Values<typeof APP_CONTROLS>;
  readonly scene: Scene;
  readonly shared: Values;
  readonly left: Values;
  readonly right: Values;
  /** The parts of the URL that were not understood, and were left out. */
  readonly ignored: string[];
  readonly #groups: { prefix: string; controls: Controls; initial: Values; values: Values }[] = [];

  constructor(search: string) {
    const unread = new URLSearchParams(search);
    this.app = this.#read(unread, '', APP_CONTROLS);
    this.scene = SCENES[this.app.scene];
    this.shared = this.#read(unread, '', this.scene.shared ?? {});
    this.left = this.#read(unread, '', this.scene.controls);
    this.right = this.#read(unread, 'right.', this.scene.controls, this.scene.contrast);
    this.ignored = [...unread].map(([name, text]) => `${name}=${text}`);
  }

  toSearch(): string {
    const query = new URLSearchParams();
    for (const { prefix, controls, initial, values } of this.#groups) {
      for (const name in controls) if (values[name] !== initial[name]) query.set(prefix + name, String(values[name]));
    }
    if (!this.app.paused) query.delete('time');
    return `?${query.toString()}`;
  }

  #read<C extends Controls>(
    unread: URLSearchParams,
    prefix: string,
    controls: C,
    overrides: Partial<Values> = {},
  ): Values<C> {
    const initial: Values = {};
    const values: Values = {};
    for (const [name, control] of Object.entries(controls)) {
      const parsed = parse(control, unread.get(prefix + name) ?? '');
      if (parsed !== undefined) unread.delete(prefix + name);
      initial[name] = overrides[name] ?? control.initial;
      values[name] = parsed ?? initial[name];
    }
    this.#groups.push({ prefix, controls, initial, values });
    return values as Values<C>;
  }
}
