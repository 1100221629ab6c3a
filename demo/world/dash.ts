import { Container, Graphics } from 'pixi.js';

/** The side of the square that the action fits in. Its middle is the origin. */
export const ARENA = 400;

/** Where the hero lands, in turn. */
const LEDGES = [
  [-140, 150],
  [140, 60],
  [-140, -110],
  [140, -110],
] as const;
/** Seconds from one dash to the next, and that a dash takes. */
const BEAT = 0.7;
const DASH = 0.28;
const SPARK_COLORS = [0xffd866, 0xff7b72, 0x7ee787];

function drawLevel(): Graphics {
  const level = new Graphics();
  for (let x = -3 * ARENA; x < 3 * ARENA; x += 50) level.rect(x, -3 * ARENA, 25, 6 * ARENA);
  level.fill(0x1b2238);
  for (const [x, y] of LEDGES) level.roundRect(x - 45, y, 90, 16, 4).fill(0x56618a);
  return level;
}

function drawHero(): Graphics {
  const hero = new Graphics();
  hero.rect(-11, -14, 8, 14).rect(3, -14, 8, 14).fill(0xf2f2e6);
  hero.roundRect(-14, -38, 28, 26, 5).fill(0xf2402f);
  hero.circle(0, -48, 13).fill(0xffcc9e);
  return hero.rect(-13, -55, 26, 5).fill(0xffffff);
}

/** A small PixiJS game: a hero dashes from ledge to ledge, past a saw and its sparks. Its time is in seconds. */
export class Dash {
  readonly level = drawLevel();
  readonly hero = drawHero();
  readonly saw = new Graphics().star(0, 0, 8, 42, 22).fill(0xc8cede).circle(0, 0, 8).fill(0x1b2238);
  readonly sparks = new Container({
    children: SPARK_COLORS.map((color) => new Graphics().circle(0, 0, 5).fill(color)),
  });

  constructor() {
    for (const part of [this.saw, this.sparks]) part.position.set(100, 138);
  }

  pose(time: number): void {
    const beat = Math.floor(time / BEAT);
    const progress = Math.min((time - beat * BEAT) / DASH, 1);
    const [from, to] = [beat, beat + 1].map((index) => LEDGES.at(index % LEDGES.length)!);
    const share = Math.sin((Math.PI / 2) * progress);
    this.hero.position.set(from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1]));
    this.hero.rotation = 0.4 * Math.sign(to[0] - from[0]) * Math.sin(Math.PI * progress);
    this.saw.rotation = 14 * time;
    this.sparks.children.forEach((spark, index, { length }) => {
      const angle = -5 * time + (2 * Math.PI * index) / length;
      spark.position.set(58 * Math.cos(angle), 58 * Math.sin(angle));
    });
  }
}
