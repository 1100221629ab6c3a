import { hash } from '../../demo/world/textures.ts';
import { withOptions } from '../../src/options.ts';
import { FramePlanner } from '../../src/plan/frame-planner.ts';
import { errorOf, METHODS } from '../../src/plan/methods.ts';
import { PLAN_SCHEMA } from '../../src/plan/settings.ts';

export const OFFERS = {
  'no vectors': ['accumulate'],
  vectors: ['smear', 'accumulate'],
  layers: Object.keys(METHODS),
};

export const STILL = { world: 0, movers: 0, moversWithoutVectors: 0, lighting: 0, shadows: 0 };
export const MOTIONS = {
  pan: { ...STILL, world: 50 },
  figures: { ...STILL, movers: 120, shadows: 40 },
  glass: { ...STILL, world: 20, movers: 90, moversWithoutVectors: 70 },
};

const CLOCK_STEP = 16.67;
const coarse = (time) => CLOCK_STEP * Math.floor(time / CLOCK_STEP);

/** What each timer reports for work from `start` to `end`. A fence is seen late, and looked at every millisecond. */
export const TIMERS = {
  queries: { clock: (time) => time, read: (start, end) => [end - start, end - start] },
  fences: {
    clock: (time) => time,
    read: (start, end, luck) => [Math.max(end - start - 0.7 - luck, 0), end - start + 1.6 - luck],
  },
  '16 ms clock': {
    clock: coarse,
    read: (start, end, luck) => [
      Math.max(coarse(end - luck) - coarse(start + 0.4), 0),
      coarse(end + 1 - luck) - coarse(start),
    ],
  },
};

/** Milliseconds for a frame on a made-up GPU, whose effects cost the same in every scene. */
function costOf({ method, count }, { scene, moverShare, effects }) {
  const { layered, smeared } = METHODS[method];
  const smear = effects * 0.55;
  const sum = count > 1 ? effects * 0.09 : 0;
  if (!layered) return 0.12 + count * (scene + sum + (smeared ? smear : 0));
  return 0.33 + scene * (1 - moverShare) + smear + count * (scene * moverShare + 0.45 * (sum + (smeared ? smear : 0)));
}

const GAME = {
  seconds: 20,
  hertz: 60,
  scene: 4,
  moverShare: 0.22,
  effects: 1,
  /** Milliseconds of the game's other work in a frame, and the shortest frame that it allows. */
  other: 0.7,
  cap: 0,
  noise: 0,
  wobble: 0.3,
  motion: MOTIONS.glass,
  methods: OFFERS.layers,
  timer: TIMERS.queries,
  views: 1,
  passes: 1,
  pixels: 2e6,
  /** Whether the next frame follows in the same task. */
  batched: false,
  options: {},
};

/**
 * Plays a game in closed loop, and returns the frames of its first pass. A frame that misses a refresh waits for the
 * next: no queue absorbs it. `change(seconds, frame)` returns what differs from `setup` in a frame.
 */
export function play(setup, change = () => {}) {
  const base = { ...GAME, ...setup };
  const settings = withOptions('test', PLAN_SCHEMA, base.options);
  const planners = Array.from({ length: base.passes }, () => new FramePlanner('test'));
  const refresh = 1000 / base.hertz;
  const [log, pending] = [[], []];
  let seed = 0;
  const vary = (share) => 1 + share * (2 * hash(seed++) - 1);

  for (let frame = 0, task = 0, start = 0; start < 1000 * base.seconds; frame++) {
    const changes = change(start / 1000, frame);
    const game = changes ? { ...base, ...changes } : base;
    const { timer, methods, pixels } = game;
    while (pending[0]?.due <= task) pending.shift().report();
    let time = start + game.other * vary(game.noise);
    for (let call = 0; call < game.passes * game.views; call++) {
      const planner = planners[call % game.passes];
      const now = timer.clock(time + 5);
      if (!game.motion) {
        planner.rest(now);
        time += game.scene * vary(game.noise);
        continue;
      }
      const motion = { ...STILL };
      const speed = vary(game.wobble);
      for (const kind in motion) motion[kind] = speed * game.motion[kind];
      const facts = { time: 0, delta: 1, cut: false, now, motion, methods, mostDraws: Infinity, pixels };
      const plan = game.cheapest ? { method: methods[0], count: 1 } : planner.plan(settings, facts);
      const { method, count, exposure, limitedBy } = plan;
      const cost = costOf(plan, game) * vary(game.noise) + (game.hitch ?? 0);
      const [least, most] = timer.read(time + 5, time + 5 + cost, hash(seed++));
      pending.push({ due: task + 3, report: () => planner.record({ method, draws: count, pixels }, least, most) });
      time += cost;
      if (call > 0) continue;
      // A shutter of 0.5 halves the streaks.
      const errorWith = (name, draws) => errorOf(METHODS[name], draws, motion) / 2;
      const [error, floorError] = [errorWith(method, count), errorWith(methods[0], 1)];
      log.push({ at: start / 1000, method, count, cost, streak: exposure / 0.5, limitedBy, error, floorError });
    }
    if (!game.batched) task++;
    start = game.batched ? time : refresh * Math.ceil(Math.max(time, start + game.cap) / refresh - 1e-6);
  }
  return log;
}

export const between = (log, from, to = Infinity) => log.filter(({ at }) => at >= from && at < to);
export const meanOf = (log, key) => log.reduce((sum, frame) => sum + frame[key], 0) / log.length;

/** The times at which the method changed. */
export const switches = (log) =>
  log.filter(({ method }, index) => index > 0 && method !== log[index - 1].method).map(({ at }) => at);

/** The frames shown from `from` seconds on, as a share of what the cheapest blur would show. */
export function rateOf(log, setup, change, from = 0) {
  return between(log, from).length / between(play({ ...setup, cheapest: true }, change), from).length;
}
