import { find, say } from './dom.js';
import type { Side } from './side.js';

/** Milliseconds a frame from which motion no longer looks smooth. */
const SLOW_FRAME = 60;
const SLOW = 'This machine draws the scene slowly. Make the window smaller, or choose Pause and Step.';

/** Shows a message until it is dismissed or replaced. An empty one shows nothing. */
export function notify(text: string): void {
  say('#notice span', text);
  find('#notice button').onclick = () => notify('');
}

/** Says what keeps the scene from looking as it should, for as long as it does. */
export function advise(sides: readonly Side[], frameTime: number | null): void {
  say('#advice', sides.find(({ limit }) => limit)?.limit ?? ((frameTime ?? 0) > SLOW_FRAME ? SLOW : ''));
}
