import { createPanel } from './app/panel.js';
import { Player } from './app/player.js';
import { Settings } from './app/settings.js';

function say(id: string, text: string): void {
  document.getElementById(id)!.textContent = text;
}

function start(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext): void {
  const settings = new Settings(location.search);
  const player = new Player(gl, settings, (text) => say('notice', text));
  say('caption', settings.scene.caption);
  if (settings.ignored.length > 0) say('notice', `Not understood in this link: ${settings.ignored.join(', ')}`);

  const saveToUrl = (): void => history.replaceState(null, '', settings.toSearch());
  const panel = createPanel(
    settings,
    () => player.invalidate(),
    () => {
      player.step();
      player.invalidate();
      saveToUrl();
    },
  );
  // Not on every change: Safari throws when a drag rewrites the URL too often.
  panel.onFinishChange(saveToUrl);
  panel.domElement.addEventListener('click', saveToUrl);

  canvas.addEventListener('pointerup', saveToUrl);
  canvas.addEventListener('pointermove', ({ buttons, offsetX }) => {
    if (!buttons || settings.app.view !== 'wipe') return;
    settings.app.split = Number(Math.min(Math.max(offsetX / canvas.clientWidth, 0), 1).toFixed(3));
    player.invalidate();
  });
  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
  canvas.addEventListener('webglcontextrestored', () => location.reload());

  let last: number | undefined;
  let framesDrawn = 0;
  requestAnimationFrame(function tick(now) {
    if (player.tick((now - (last ?? now)) / 1000)) {
      say('frame-time', settings.app.paused ? 'paused' : `${player.frameTime.toFixed(1)} ms a frame`);
      say('status', player.status);
      canvas.dataset.frames = String(++framesDrawn);
    }
    last = now;
    requestAnimationFrame(tick);
  });
}

const canvas = document.querySelector('canvas')!;
const gl = canvas.getContext('webgl2', { antialias: false });
if (gl) start(canvas, gl);
else say('notice', 'This page needs WebGL2, which this browser lacks or has switched off.');
