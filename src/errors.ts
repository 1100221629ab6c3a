export type ZanzoErrorCode =
  | 'bad-option'
  | 'bad-argument'
  | 'not-webgl2'
  | 'unsupported'
  | 'disposed'
  | 'reentered'
  | 'context-lost'
  | 'wrong-framebuffer'
  | 'too-large'
  | 'allocation-failed'
  | 'shader-failed';

/** Every error that zanzo throws. Branch on `code`; the message is for people. */
export class ZanzoError extends Error {
  override readonly name = 'ZanzoError';

  constructor(
    readonly code: ZanzoErrorCode,
    message: string,
  ) {
    super(message);
  }
}
