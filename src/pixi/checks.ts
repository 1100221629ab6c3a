import { Color, type ColorSource, Container, Ticker } from 'pixi.js';
import { type Check, either, oneOf } from '../checks.js';

export const CONTAINER: Check = { allowed: 'a PixiJS Container', accepts: (value) => value instanceof Container };
export const TICKER = either({ allowed: 'a PixiJS Ticker', accepts: (value) => value instanceof Ticker }, oneOf(null));

export const COLOR: Check = {
  allowed: 'a colour as PixiJS takes it, or null',
  accepts(value) {
    try {
      return value === null || Boolean(new Color(value as ColorSource));
    } catch {
      return false;
    }
  },
};
