import { readFileSync } from 'node:fs';

/** The first snippet under a heading of a page in docs/. */
export function snippetOf(page, heading) {
  const [, section] = readFileSync(`docs/${page}.md`, 'utf8').split(`# ${heading}\n`);
  return section.match(/```js\n(.*?)```/s)[1];
}
