// Animation frames come when a test says so, and the clock moves only then. The engines keep their own loops.

let now = 1000;
let lastId = 0;
const waiting = new Map();

export function takeOverDisplay() {
  waiting.clear();
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
}

export function showFrame(milliseconds = 20) {
  now += milliseconds;
  const callbacks = [...waiting.values()];
  waiting.clear();
  for (const callback of callbacks) callback(now);
}

export async function showFramesUntil(isDone) {
  while (!isDone()) {
    showFrame();
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}
