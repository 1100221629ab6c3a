export type Value = number | string | boolean;

/** One setting, described once for the panel and for the URL. */
export interface Control<T extends Value = Value> {
  readonly initial: T;
  readonly choices?: readonly T[];
  readonly range?: readonly [min: number, max: number, step: number];
  readonly unit?: string;
  /** Values that get a button each. */
  readonly presets?: readonly T[];
}

export type Controls = Readonly<Record<string, Control>>;
export type Values<C extends Controls = Controls> = { -readonly [Name in keyof C]: C[Name]['initial'] };

export function choice<const T extends Value>(initial: NoInfer<T>, choices: readonly T[]): Control<T> {
  return { initial, choices };
}

export function slider(initial: number, min: number, max: number, step: number, unit?: string): Control<number> {
  return { initial, range: [min, max, step], unit };
}

export function toggle(initial: boolean): Control<boolean> {
  return { initial };
}

/** The value that `text` names, or undefined if the control does not allow it. */
export function parse({ choices, range }: Control, text: string): Value | undefined {
  if (!range) return (choices ?? [true, false]).find((value) => String(value) === text);
  const [min, max, step] = range;
  const value = text.trim() === '' ? NaN : Number(text);
  return value >= min && value <= max && (step !== 1 || Number.isInteger(value)) ? value : undefined;
}

export function initialValues<C extends Controls>(controls: C): Values<C> {
  return Object.fromEntries(Object.entries(controls).map(([name, { initial }]) => [name, initial])) as Values<C>;
}

/** A control's name in camel case, as words. */
export function inWords(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
