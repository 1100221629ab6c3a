import { type Check, demand, OBJECT, oneOf, show } from './checks.js';
import { ZanzoError } from './errors.js';

export interface Schema<Settings> {
  readonly fields: { readonly [Name in keyof Settings]: readonly [initial: Settings[Name], check: Check] };
  /** For rules that span several options: adjusts `next` or throws. */
  readonly reconcile?: (owner: string, next: Settings, changes: Partial<Settings>) => void;
}

/** Checked settings. A change is taken whole or not at all. */
export class Options<Settings extends object> {
  /** Replaced, never edited, so that a frame can hold on to the settings it began with. */
  current: Readonly<Settings>;
  readonly #owner: string;
  readonly #schema: Schema<Settings>;
  readonly #names: (keyof Settings & string)[];

  constructor(owner: string, schema: Schema<Settings>, initial: Partial<Settings>) {
    this.#owner = owner;
    this.#schema = schema;
    this.#names = Object.keys(schema.fields) as (keyof Settings & string)[];
    this.current = Object.fromEntries(this.#names.map((name) => [name, schema.fields[name][0]])) as Settings;
    this.set(initial);
  }

  /** An option given as `undefined` is left as it is. */
  set(changes: Partial<Settings>): void {
    demand(this.#owner, 'options', changes, OBJECT, 'bad-option');
    const next: Settings = { ...this.current };
    for (const name of Object.keys(changes) as (keyof Settings & string)[]) {
      const value = changes[name];
      if (!this.#names.includes(name)) {
        const known = oneOf(...this.#names).allowed;
        throw new ZanzoError('bad-option', `${this.#owner}: ${name} (${show(value)}) is no option. Use ${known}.`);
      }
      if (value === undefined) continue;
      demand(this.#owner, name, value, this.#schema.fields[name][1], 'bad-option');
      next[name] = value;
    }
    this.#schema.reconcile?.(this.#owner, next, changes);
    this.current = next;
  }

  /** Gives `pass` a checked property for each option. */
  exposeOn(pass: object): void {
    for (const name of this.#names) {
      Object.defineProperty(pass, name, {
        enumerable: true,
        get: () => this.current[name],
        set: (value: unknown) => this.set({ [name]: value } as Partial<Settings>),
      });
    }
  }
}
