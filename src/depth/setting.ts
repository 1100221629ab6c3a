import { depthScopes } from '../gl/state/depth-scope.js';
import type { Schema } from '../options.js';
import type { ReversedZ } from './reversed-z.js';

export interface ReversedZSetting {
  /** The scene is drawn with this depth set-up, at no extra copy. Default null. */
  reversedZ: ReversedZ | null;
}

export const REVERSED_Z_FIELD: Schema<ReversedZSetting>['fields'] = {
  reversedZ: [
    null,
    { allowed: 'a ReversedZ, or null', accepts: (value) => value === null || depthScopes.has(value as object) },
  ],
};
