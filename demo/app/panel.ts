import GUI, { type Controller } from 'lil-gui';
import { type Control, type Controls, inWords, type Values } from './controls.js';
import { find } from './dom.js';
import { APP_CONTROLS, type Settings } from './settings.js';

export interface Panel {
  readonly gui: GUI;
  followSettings(): void;
}

function addControl(gui: GUI, values: Values, name: string, { choices, range, unit, presets }: Control): Controller {
  const controller = range ? gui.add(values, name, ...range) : gui.add(values, name, choices && [...choices]);
  controller.name(inWords(name) + (unit ? `, ${unit}` : '')).domElement.dataset.control = name;
  if (presets) {
    const row = gui.addFolder('presets');
    row.domElement.classList.add('presets');
    for (const preset of presets) row.add({ pick: () => (values[name] = preset) }, 'pick').name(String(preset));
  }
  return controller;
}

function addControls(gui: GUI, values: Values, controls: Controls = {}): GUI {
  for (const [name, control] of Object.entries(controls)) addControl(gui, values, name, control);
  return gui;
}

export function createPanel(settings: Settings): Panel {
  const { app, scene } = settings;
  const gui = new GUI({ title: 'Controls', container: find('aside') });
  // lil-gui would have the wheel change the slider under the pointer.
  gui.domElement.addEventListener('wheel', (event) => event.stopPropagation(), { capture: true, passive: true });

  addControls(gui, settings.shared, scene.shared);
  const [, , split, gain] = (['speed', 'view', 'split', 'differenceGain'] as const).map((name) =>
    addControl(gui, app, name, APP_CONTROLS[name]),
  );
  const right = addControls(gui.addFolder('Right side'), settings.right, scene.controls);
  const left = addControls(gui.addFolder('Left side'), settings.left, scene.controls);
  right.domElement.classList.add('right');
  left.domElement.classList.add('left');
  gui.open(matchMedia('(min-height: 800px) and (orientation: landscape)').matches);

  return {
    gui,
    followSettings() {
      split.show(app.view === 'wipe');
      gain.show(app.view === 'wipe' || app.view === 'difference');
      right.title(app.view === 'single' ? 'Effect' : 'Right side');
      for (const controller of gui.controllersRecursive()) controller.updateDisplay();
    },
  };
}
