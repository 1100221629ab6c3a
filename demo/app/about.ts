import { append, find, say } from './dom.js';
import type { Settings } from './settings.js';

/** A snippet imports what stands for the reader's game only so that it can be type-checked. */
const GAME_IMPORT = /^import [^;]* from '\.\/game\.js';\n/m;

/** The text beside the picture: what the scene shows, a button for each comparison, and the code. */
export class About {
  readonly #buttons = new Map<HTMLElement, () => boolean>();

  constructor(title: string, settings: Settings) {
    const { scene, app } = settings;
    say('article h2', title);
    say('#caption', scene.caption);
    say('code', scene.code.replace(GAME_IMPORT, ''));

    const addButton = (textContent: string, choose: () => void, isChosen: () => boolean): void => {
      const button = append(find('#comparisons'), 'button', { textContent, onclick: choose });
      this.#buttons.set(button, isChosen);
    };
    for (const comparison of scene.comparisons) {
      addButton(
        comparison.name,
        () => settings.choose(comparison),
        () => app.view !== 'single' && settings.comparison === comparison,
      );
    }
    addButton(
      'One picture',
      () => (app.view = 'single'),
      () => app.view === 'single',
    );
  }

  followSettings(): void {
    for (const [button, isChosen] of this.#buttons) button.ariaPressed = String(isChosen());
  }
}
