import { CATALOGUE } from '../scenes/catalogue.js';
import { append, find } from './dom.js';

/** Each scene is a link, and so gets a fresh page with fresh contexts, and its own entry in the browser's history. */
export function fillChooser(current: string): void {
  const sections: Record<string, HTMLElement> = {};
  for (const [id, { group, title, line }] of Object.entries(CATALOGUE)) {
    if (!sections[group]) append((sections[group] = append(find('nav'), 'section')), 'h2', { textContent: group });
    const link = append(sections[group], 'a', { href: `?scene=${id}`, ariaCurrent: id === current ? 'page' : null });
    const src = new URL(`../../tests/visual/golden/${id}.png`, import.meta.url).href;
    append(link, 'img', { loading: 'lazy', alt: '', src });
    append(link, 'b', { textContent: title });
    append(link, 'small', { textContent: line });
  }
}
