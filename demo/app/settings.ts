import { CATALOGUE } from '../scenes/catalogue.js';
import { choice, type Controls, initialValues, inWords, parse, slider, toggle, type Values } from './controls.js';
import type { Comparison, Scene } from './scene.js';

export type SideName = 'left' | 'right';

export const APP_CONTROLS = {
  scene: choice<string>('cube', Object.keys(CATALOGUE)),
  view: choice('single', ['single', 'side-by-side', 'wipe', 'difference']),
  split: slider(0.5, 0, 1, 0.001),
  differenceGain: slider(8, 1, 64, 1),
  speed: slider(1, 0, 6, 0.05),
  paused: toggle(false),
  time: slider(0, 0, 1e6, 0.001),
  embed: toggle(false),
};

export function sceneIdOf(search: string): string {
  const { scene } = APP_CONTROLS;
  return String(parse(scene, new URLSearchParams(search).get('scene') ?? '') ?? scene.initial);
}

const differing = (a: Values, b: Values): string[] => Object.keys(a).filter((name) => a[name] !== b[name]);

/** Everything the page shows, read from and written to its URL. */
export class Settings {
  readonly app: Values<typeof APP_CONTROLS>;
  readonly shared: Values;
  readonly left: Values;
  readonly right: Values;
  /** The settings in the URL that had a bad value. Other names, such as those that trackers add, are not ours. */
  readonly refused: string[] = [];
  readonly #groups: { prefix: string; initial: Values; values: Values }[] = [];

  constructor(
    search: string,
    readonly scene: Scene,
  ) {
    const query = new URLSearchParams(search);
    const [first] = scene.comparisons;
    this.app = this.#read(query, '', APP_CONTROLS, { view: scene.opensSingle ? 'single' : scene.layout });
    this.shared = this.#read(query, '', scene.shared ?? {}, first.shared);
    this.left = this.#read(query, 'left.', scene.controls, first.left[1]);
    this.right = this.#read(query, '', scene.controls, first.right[1]);
  }

  /** The scene's comparison that the two sides are set to, if any. */
  get comparison(): Comparison | undefined {
    return this.scene.comparisons.find((comparison) =>
      (['left', 'right'] as const).every(
        (side) => differing(this[side], this.#valuesIn(comparison, side)).length === 0,
      ),
    );
  }

  choose(comparison: Comparison): void {
    for (const side of ['left', 'right'] as const) Object.assign(this[side], this.#valuesIn(comparison, side));
    Object.assign(this.shared, comparison.shared);
    if (this.app.view === 'single') this.app.view = this.scene.layout;
  }

  /** The comparison's name for a side, or else the values that set it apart from the other. */
  labelOf(side: SideName): string {
    const describe = (name: string): string => {
      const value = this[side][name];
      const { unit } = this.scene.controls[name];
      return `${inWords(name)}: ${value}${unit && typeof value === 'number' ? ` ${unit}` : ''}`;
    };
    return this.comparison?.[side][0] ?? (differing(this.left, this.right).map(describe).join(', ') || 'Same settings');
  }

  toSearch(): string {
    const query = new URLSearchParams();
    for (const { prefix, initial, values } of this.#groups) {
      for (const name of differing(values, initial)) query.set(prefix + name, String(values[name]));
    }
    if (!this.app.paused) query.delete('time');
    return `?${query.toString()}`;
  }

  #valuesIn(comparison: Comparison, side: SideName): Values {
    return Object.assign(initialValues(this.scene.controls), comparison[side][1]);
  }

  #read<C extends Controls>(query: URLSearchParams, prefix: string, controls: C, start?: Partial<Values>): Values<C> {
    const initial: Values = Object.assign(initialValues(controls), start);
    const values = { ...initial };
    for (const [name, control] of Object.entries(controls)) {
      const text = query.get(prefix + name);
      if (text === null) continue;
      const parsed = parse(control, text);
      if (parsed === undefined) this.refused.push(`${prefix}${name}=${text}`);
      else values[name] = parsed;
    }
    this.#groups.push({ prefix, initial, values });
    return values as Values<C>;
  }
}
