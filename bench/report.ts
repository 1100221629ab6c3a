export function log(line: string): void {
  console.log(line);
  document.querySelector('pre')!.append(`${line}\n`);
}

export type Row = (...cells: (string | number)[]) => void;

/** Starts a Markdown table, and returns the function that adds a row. */
export function table(title: string, columns: readonly string[]): Row {
  const row: Row = (...cells) => {
    const texts = cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(2) : cell));
    log(`| ${texts.map((text, index) => text.padEnd(columns[index].length)).join(' | ')} |`);
  };
  log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map((column) => '-'.repeat(column.length)));
  return row;
}

function judged(value: number, unit: string, met: boolean, target: string): string {
  return `${value.toFixed(2)}${unit} (${target}${unit}${met ? '' : ' MISSED'})`;
}

/** The value, and its target if it has one. */
export function atLeast(value: number, target?: number, unit = '×'): string {
  return target === undefined ? value.toFixed(2) + unit : judged(value, unit, value >= target, `≥ ${target}`);
}

export function atMost(value: number, target?: number, unit = '×'): string {
  return target === undefined ? value.toFixed(2) + unit : judged(value, unit, value <= target, `≤ ${target}`);
}
