export const QUERY = new URLSearchParams(location.search);

/** The entries that the query's `parameter` names, with commas between them, or else all. */
export function chosen<Value>(parameter: string, all: Readonly<Record<string, Value>>): [string, Value][] {
  return (QUERY.get(parameter)?.split(',') ?? Object.keys(all)).map((name) => {
    if (Object.hasOwn(all, name)) return [name, all[name]];
    throw new Error(`"${name}" is not one of the ${parameter}: ${Object.keys(all).join(', ')}.`);
  });
}
