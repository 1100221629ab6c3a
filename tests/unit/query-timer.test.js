import { expect, test } from 'vitest';
import { QueryTimer } from '../../src/timers/query-timer.ts';

test('a disjoint voids the queries that are still in flight', () => {
  const running = [];
  let disjoint = true;
  const gl = {
    QUERY_RESULT_AVAILABLE: 'done',
    QUERY_RESULT: 'nanoseconds',
    createQuery: () => ({ nanoseconds: 1e6 }),
    beginQuery: (_, query) => running.push(query),
    endQuery() {},
    getQuery: () => null,
    getQueryParameter: (query, name) => query[name],
    getParameter: () => disjoint && !(disjoint = false),
  };
  const measured = [];
  const timer = new QueryTimer({ gl, capabilities: { extension: () => ({}) }, own() {} }, (tag) => measured.push(tag));
  const draw = (tag) => timer.begin() && timer.end(tag, 0);
  const finishOldest = () => {
    running.shift().done = true;
    timer.collect();
  };
  draw('before');
  draw('in flight');
  finishOldest();
  draw('after');
  finishOldest();
  finishOldest();
  expect(measured).toEqual(['after']);
});
