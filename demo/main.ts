import { About } from './app/about.js';
import { fillChooser } from './app/chooser.js';
import { find } from './app/dom.js';
import { advise, notify } from './app/messages.js';
import { createPanel } from './app/panel.js';
import { Player } from './app/player.js';
import { sceneIdOf, Settings } from './app/settings.js';
import { Side } from './app/side.js';
import { Stage } from './app/stage.js';
import { CATALOGUE } from './scenes/catalogue.js';

async function start(): Promise<void> {
  const id = sceneIdOf(location.search);
  fillChooser(id);
  const { scene } = await CATALOGUE[id].load();
  const settings = new Settings(location.search, scene);
  const { app } = settings;
  document.body.classList.toggle('embedded', app.embed);
  if (settings.refused.length > 0) notify(`Not understood in this link: ${settings.refused.join(', ')}`);

  const about = new About(CATALOGUE[id].title, settings);
  const left = await Side.create('left', settings);
  const right = await Side.create('right', settings);
  const stage = new Stage(settings, left, right);
  const player = new Player(settings, stage);
  const panel = createPanel(settings);
  scene.start?.({ notify, redraw: () => [left, right].forEach((side) => side.invalidate()) });

  // Not on every change: Safari throws when a drag rewrites the URL too often.
  const saveToUrl = (): void => history.replaceState(null, '', settings.toSearch());
  panel.gui.onFinishChange(saveToUrl);
  addEventListener('click', saveToUrl);
  find('#stage').addEventListener('pointerup', saveToUrl);
  find('#pause').addEventListener('click', () => (app.paused = !app.paused));
  find('#step').addEventListener('click', () => player.step());
  for (const { canvas } of [left, right]) {
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();
      notify('The browser has taken the GPU away from this page. The scene starts again when the GPU is back.');
    });
    canvas.addEventListener('webglcontextrestored', () => location.reload());
  }

  let last: number | undefined;
  let shown = '';
  let updates = 0;
  requestAnimationFrame(function tick(now) {
    requestAnimationFrame(tick);
    const state = JSON.stringify({ ...settings, scene: null, app: { ...app, time: null } });
    const changed = state !== shown;
    shown = state;
    if (changed) for (const part of [stage, about, panel]) part.followSettings();
    const elapsed = (now - (last ?? now)) / 1000;
    last = now;
    if (!player.tick(elapsed) && !changed) return;
    stage.report(player.frameTime);
    advise(stage.sides, player.frameTime);
    document.body.dataset.updates = String(++updates);
  });
}

start().catch((error: Error) => notify(`The scene could not start. ${error.message}`));
