import GUI, { type Controller } from 'lil-gui';
import type { Control, Controls, Values } from './controls.js';
import { APP_CONTROLS, type Settings } from './settings.js';

function addControl(gui: GUI, values: Values, name: string, control: Control, changed: () => void): Controller {
  const { choices, range, presets } = control;
  const controller = (range ? gui.add(values, name, ...range) : gui.add(values, name, choices && [...choices]))
    .name(name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`))
    .onChange(changed);
  controller.domElement.dataset.control = name;
  if (presets) {
    const row = gui.addFolder('presets');
    row.domElement.classList.add('presets');
    for (const preset of presets) row.add({ pick: () => controller.setValue(preset) }, 'pick').name(String(preset));
  }
  return controller;
}

function addSide(gui: GUI, side: string, values: Values, controls: Controls, changed: () => void): GUI {
  const folder = gui.addFolder(side);
  folder.domElement.dataset.side = side;
  for (const name in controls) addControl(folder, values, name, controls[name], changed);
  return folder;
}

export function createPanel(settings: Settings, changed: () => void, step: () => void): GUI {
  const { app, scene } = settings;
  const gui = new GUI({ title: 'Controls', container: document.querySelector<HTMLElement>('#panel')! });
  const add = (name: keyof typeof APP_CONTROLS, action = changed): Controller =>
    addControl(gui, app, name, APP_CONTROLS[name], action);

  // Each scene gets a fresh page, and with it a fresh context.
  add('scene', () => (location.search = `?scene=${app.scene}`));
  for (const [name, control] of Object.entries(scene.shared ?? {}))
    addControl(gui, settings.shared, name, control, changed);
  add('speed');
  add('paused').listen();
  gui.add({ step }, 'step').name('step one frame').domElement.dataset.control = 'step';
  add('view', () => {
    showComparison();
    changed();
  });
  const comparison = [add('split').listen(), add('gain')];
  const left = addSide(gui, 'left', settings.left, scene.controls, changed);
  const right = addSide(gui, 'right', settings.right, scene.controls, changed);

  function showComparison(): void {
    for (const part of [...comparison, right]) part.show(app.view !== 'single');
    left.title(app.view === 'single' ? 'Settings' : 'Left');
  }
  right.title('Right');
  showComparison();
  if (matchMedia('(max-width: 700px)').matches) gui.close();
  return gui;
}
