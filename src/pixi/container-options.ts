import { Container, type ContainerOptions } from 'pixi.js';
import { OBJECT, validate } from '../checks.js';
import { Configurable, type Schema } from '../options.js';

/** The options of a container of ours, which cannot extend `Configurable`, and takes those of any `Container` too. */
export class EffectOptions<Settings extends object> extends Configurable<Settings> {
  readonly ofContainer: ContainerOptions;
  readonly #names: (keyof Settings)[];

  constructor(owner: string, schema: Schema<Settings>, options: Partial<Settings> & ContainerOptions) {
    validate(owner, 'options', options, OBJECT, 'bad-option');
    const plain = new Container({ motionBlur: true });
    const pick = (ofContainer: boolean): object =>
      Object.fromEntries(Object.entries(options).filter(([name]) => name in plain === ofContainer));
    super(owner, schema, pick(false));
    this.ofContainer = pick(true);
    this.#names = Object.keys(schema.fields) as (keyof Settings)[];
  }

  /** Gives the container the checked property of each option. */
  lendTo(container: Container): void {
    for (const name of this.#names)
      Object.defineProperty(container, name, Object.getOwnPropertyDescriptor(this, name)!);
  }
}
