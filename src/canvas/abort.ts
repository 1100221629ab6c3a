import type { Check } from '../checks.js';

/** Milliseconds of unbroken work after which the page gets a turn. */
const LONGEST_TASK = 50;

export const SIGNAL: Check = {
  allowed: 'an AbortSignal',
  accepts: (value) => typeof (value as Partial<AbortSignal> | null)?.throwIfAborted === 'function',
};

let lastTurn = 0;

/** What `work` gives, unless the signal aborts first: a draw that waits for something may never end. */
export async function unlessAborted<Result>(
  signal: AbortSignal,
  work: () => Result | PromiseLike<Result>,
): Promise<Result> {
  // Draws that never wait would leave no time for the click or the timer that aborts.
  if (performance.now() - lastTurn > LONGEST_TASK) {
    await nextTask();
    lastTurn = performance.now();
  }
  signal.throwIfAborted();
  let onAbort!: (event: Event) => void;
  const aborted = new Promise<Event>((resolve) => signal.addEventListener('abort', (onAbort = resolve)));
  try {
    const result = await Promise.race([work(), aborted]);
    signal.throwIfAborted();
    return result as Result;
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
}

/** Not a timer, which a hidden tab runs once a second. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}
