export interface Journal {
  /** Null while the game is the caller. Otherwise it is told of each change first, and says whether to record it. */
  beforeSet: ((slot: AnySlot) => boolean) | null;
}

export type AnySlot = Pick<Slot<unknown[]>, 'displaced' | 'fill' | 'restore' | 'save'>;

/** The arguments that the game last gave one GL setter. */
export class Slot<Values extends unknown[]> {
  readonly values = [] as unknown[] as Values;
  /** Those of single draw buffers, which last until the setter for all is called. */
  readonly perBuffer: (Values | undefined)[] = [];
  /** Whether GL has a pass's values in their place. */
  displaced = false;
  readonly #journal: Journal;
  readonly #read: () => Values;
  readonly #write: (...values: Values) => void;
  readonly #writeBuffer?: (buffer: number, ...values: Values) => void;

  constructor(
    journal: Journal,
    read: () => Values,
    write: (...values: Values) => void,
    writeBuffer?: (buffer: number, ...values: Values) => void,
  ) {
    this.#journal = journal;
    this.#read = read;
    this.#write = write;
    this.#writeBuffer = writeBuffer;
  }

  get value(): Values[0] {
    return this.values[0];
  }

  /** Not a rest parameter: this runs in each of the game's calls. */
  set(first: Values[0], second?: Values[1], third?: Values[2], fourth?: Values[3]): void {
    if (this.#journal.beforeSet?.(this) === false) return;
    const { values, perBuffer } = this;
    values[0] = first;
    if (values.length > 1) values[1] = second;
    if (values.length > 2) values[2] = third;
    if (values.length > 3) values[3] = fourth;
    if (perBuffer.length > 0) perBuffer.length = 0;
  }

  setBuffer(buffer: number, ...values: Values): void {
    if (this.#journal.beforeSet?.(this) !== false) this.perBuffer[buffer] = values;
  }

  ofBuffer(buffer: number): Values {
    return this.perBuffer[buffer] ?? this.values;
  }

  /** Asks GL, which may stall. */
  fill(): void {
    Object.assign(this.values, this.#read());
  }

  restore(values = this.values, perBuffer = this.perBuffer): void {
    this.#write(...values);
    for (let buffer = 0; buffer < perBuffer.length; buffer++) {
      if (perBuffer[buffer]) this.#writeBuffer!(buffer, ...perBuffer[buffer]!);
    }
    this.displaced = false;
  }

  /** Returns the function that sets today's values again. */
  save(): () => void {
    const values = this.values.slice() as Values;
    const perBuffer = this.perBuffer.slice();
    return () => this.restore(values, perBuffer);
  }
}
