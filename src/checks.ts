import { ZanzoError, type ZanzoErrorCode } from './errors.js';

export interface Check {
  /** Completes the sentence "It must be …". */
  readonly allowed: string;
  accepts(value: unknown): boolean;
}

export const FINITE: Check = { allowed: 'a finite number', accepts: (value) => Number.isFinite(value) };
export const POSITIVE: Check = {
  allowed: 'a finite number above 0',
  accepts: (value) => Number.isFinite(value) && (value as number) > 0,
};
export const BOOLEAN: Check = { allowed: 'true or false', accepts: (value) => typeof value === 'boolean' };
export const FUNCTION: Check = { allowed: 'a function', accepts: (value) => typeof value === 'function' };
export const OBJECT: Check = { allowed: 'an object', accepts: (value) => typeof value === 'object' && value !== null };

// Not instanceof: the texture may come from another window.
export const TEXTURE: Check = {
  allowed: 'a WebGLTexture',
  accepts: (value) => (value as { [Symbol.toStringTag]?: string } | null)?.[Symbol.toStringTag] === 'WebGLTexture',
};

export function between(min: number, max: number, what = 'a number'): Check {
  return {
    allowed: `${what} from ${min} to ${max}`,
    accepts: (value) => typeof value === 'number' && value >= min && value <= max,
  };
}

export function wholeBetween(min: number, max: number): Check {
  const range = between(min, max, 'a whole number');
  return { allowed: range.allowed, accepts: (value) => Number.isInteger(value) && range.accepts(value) };
}

/** An array, plain or typed, of `length` numbers. */
export function numbers(length: number, each: Check): Check {
  return {
    allowed: `${length} values, each ${each.allowed}`,
    accepts(value) {
      const list = value as ArrayLike<unknown> | null | undefined;
      if (list?.length !== length) return false;
      for (let index = 0; index < length; index++) if (!each.accepts(list[index])) return false;
      return true;
    },
  };
}

export function oneOf(...choices: readonly unknown[]): Check {
  return { allowed: choices.map(show).join(' or '), accepts: (value) => choices.includes(value) };
}

export function either(...checks: readonly Check[]): Check {
  return {
    allowed: checks.map((check) => check.allowed).join(', or '),
    accepts(value) {
      for (let index = 0; index < checks.length; index++) if (checks[index].accepts(value)) return true;
      return false;
    },
  };
}

export function show(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
  return typeof value === 'object' && value !== null ? Object.prototype.toString.call(value) : String(value);
}

export function validate(
  owner: string,
  name: string,
  value: unknown,
  check: Check,
  code: ZanzoErrorCode = 'bad-argument',
): void {
  if (check.accepts(value)) return;
  throw new ZanzoError(code, `${owner}: ${name} is ${show(value)}. It must be ${check.allowed}.`);
}

/** Takes what a draw function returned. */
export function refuseAsync<Result>(owner: string, result: Result): Result {
  if (!(result instanceof Promise)) return result;
  throw new ZanzoError('bad-argument', `${owner}: the draw function is async. It must draw before it returns.`);
}
