import { type Check, validate, OBJECT, oneOf, show } from './checks.js';
import { ZanzoError } from './errors.js';

export interface Schema<Settings> {
  readonly fields: { readonly [Name in keyof Settings]: readonly [initial: Settings[Name], check: Check] };
  /** For rules that span several options: adjusts `next` or throws. */
  readonly reconcile?: (owner: string, next: Settings, changes: Partial<Settings>) => void;
}

/** New settings: the checked `changes` over `current`, or over the defaults. An option given as `undefined` is left as it is. */
export function withOptions<Settings extends object>(
  owner: string,
  { fields, reconcile }: Schema<Settings>,
  changes: Partial<Settings>,
  current?: Settings,
): Settings {
  validate(owner, 'options', changes, OBJECT, 'bad-option');
  const names = Object.keys(fields) as (keyof Settings & string)[];
  const next = Object.fromEntries(names.map((name) => [name, current ? current[name] : fields[name][0]])) as Settings;
  for (const name of Object.keys(changes) as typeof names) {
    const value = changes[name];
    if (!names.includes(name)) {
      const known = oneOf(...names).allowed;
      throw new ZanzoError('bad-option', `${owner}: ${name} (${show(value)}) is no option. Use ${known}.`);
    }
    if (value === undefined) continue;
    validate(owner, name, value, fields[name][1], 'bad-option');
    next[name] = value;
  }
  reconcile?.(owner, next, changes);
  return next;
}

/** Has a checked property for each option. */
export abstract class Configurable<Settings extends object> {
  readonly #owner: string;
  readonly #schema: Schema<Settings>;
  #settings: Settings;

  /** @internal */
  constructor(owner: string, schema: Schema<Settings>, options: Partial<Settings>) {
    this.#owner = owner;
    this.#schema = schema;
    this.#settings = withOptions(owner, schema, options);
    for (const name in schema.fields) {
      Object.defineProperty(this, name, {
        enumerable: true,
        get: () => this.#settings[name],
        set: (value: unknown) => this.set({ [name]: value } as Partial<Settings>),
      });
    }
  }

  /** @internal Replaced, never edited, so that a frame can hold on to the settings it began with. */
  protected get settings(): Readonly<Settings> {
    return this.#settings;
  }

  /** Changes several options at once: all of them or, on an error, none. */
  set(options: Partial<Settings>): void {
    this.#settings = withOptions(this.#owner, this.#schema, options, this.#settings);
  }

  /** @internal Like `set`, after the options in `before` have gone back to their defaults. */
  replace(before: Partial<Settings>, options: Partial<Settings>): void {
    const rest = { ...this.#settings };
    for (const name in before) if (before[name] !== undefined) rest[name] = this.#schema.fields[name][0];
    this.#settings = withOptions(this.#owner, this.#schema, options, rest);
  }
}
