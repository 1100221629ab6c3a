import { quat, type vec3 } from 'gl-matrix';
import { PoseHistory } from 'zanzo';
import { CUBE } from './meshes.js';
import { block } from './runner.js';
import { DIE, hash, WHITE } from './textures.js';
import type { Actor, World } from './world.js';
import { fixedCamera, WALL } from './worlds.js';

const STEP = 1 / 50;
export const HALF_WIDTH = 2.1;
/** Seconds that the game has run when it is first seen, so that the dice are under way. */
const HEAD_START = 0.6;
const PADDLE_Y = -2;
const PADDLE_SIZE: vec3 = [1.3, 0.18, 0.7];
const DIE_SIZE: vec3 = [0.45, 0.45, 0.45];

class Body {
  position: vec3 = [0, PADDLE_Y, 0];
  velocity: [number, number] = [0, 0];
  readonly rotation = quat.create();
  readonly angularVelocity: vec3 = [0, 0, 0];
  readonly history = new PoseHistory();

  constructor(readonly scale: vec3) {}

  actor(pattern: Actor['pattern']): Actor {
    return { mesh: CUBE, pattern, pose: (model, time) => this.history.matrixAt(model, time) };
  }
}

/** A game that only knows how to take a fixed step: keep three dice in the air. */
export class Juggling {
  /** Where the player wants the paddle, or null while the game plays itself. */
  aim: number | null = null;
  streak = 0;
  #time: number | null = null;
  readonly #paddle = new Body(PADDLE_SIZE);
  readonly #dice = [0, 1, 2].map(() => new Body(DIE_SIZE));
  #throws = 0;

  readonly world: World = {
    scenery: [
      ...[-1, 1].map((side) => block([side * (HALF_WIDTH + 0.4), 0, 0], [0.35, 12, 0.8], [2.2, 1.7, 1.1])),
      WALL,
    ],
    movers: [this.#paddle.actor(WHITE), ...this.#dice.map((die) => die.actor(DIE))],
    camera: fixedCamera,
  };

  constructor() {
    this.#dice.forEach((die, index) => this.#throwIn(die, index));
  }

  /** Steps until `time` can be drawn. The first call starts the game. */
  advanceTo(time: number): void {
    this.#time ??= time - HEAD_START;
    while (this.#time < time) this.#step((this.#time += STEP));
  }

  #step(time: number): void {
    const lowest = this.#dice.reduce((a, b) =>
      b.velocity[1] < 0 && (a.velocity[1] > 0 || b.position[1] < a.position[1]) ? b : a,
    );
    const paddle = this.#paddle.position;
    paddle[0] += 0.35 * ((this.aim ?? lowest.position[0]) - paddle[0]);
    for (const die of this.#dice) this.#move(die, paddle[0]);
    for (const body of [this.#paddle, ...this.#dice]) body.history.record(time, body);
  }

  #move(die: Body, paddleX: number): void {
    const { position, velocity, rotation, angularVelocity } = die;
    const wasAbove = position[1] > PADDLE_Y + 0.3;
    velocity[1] -= 14 * STEP;
    position[0] += velocity[0] * STEP;
    position[1] += velocity[1] * STEP;
    if (Math.abs(position[0]) > HALF_WIDTH) velocity[0] = -Math.sign(position[0]) * Math.abs(velocity[0]);
    if (wasAbove && position[1] <= PADDLE_Y + 0.3 && Math.abs(position[0] - paddleX) < 0.9) {
      die.velocity = [velocity[0] + 5 * (position[0] - paddleX), 10.5];
      this.streak++;
    }
    if (position[1] < -6) {
      this.#throwIn(die, 3);
      this.streak = 0;
    }
    angularVelocity[2] = -6 * die.velocity[0];
    quat.multiply(rotation, quat.setAxisAngle(quat.create(), [0, 0, 1], angularVelocity[2] * STEP), rotation);
  }

  #throwIn(die: Body, height: number): void {
    die.history.teleport();
    die.position = [3 * (hash(++this.#throws) - 0.5), 1.6 * height - 0.5, 0];
    die.velocity = [10 * (hash(-this.#throws) - 0.5), 0];
    quat.fromEuler(die.rotation, 30, 40 * this.#throws, 0);
  }
}
