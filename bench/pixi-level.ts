import { Container, Rectangle, Sprite, Texture } from 'pixi.js';

export interface LevelOptions {
  /** Pixels a frame. */
  scroll: number;
  moves: boolean;
  /** Whether the movers are painted among the scenery, in the order of their feet, and not over all of it. */
  sorted?: boolean;
}

const [WIDTH, HEIGHT] = [1920, 1080];
const CELL = 32;
/** The ground is wider than the view, and the camera turns round at its ends. */
const [COLUMNS, ROWS] = [100, 34];
const SPRITES = 5000;
const MOVERS = 200;
/** Pixels a frame. */
const [SLOWEST, FASTEST] = [8, 32];

function randomFrom(seed: number): () => number {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Goes to and fro between 0 and `length`. */
const bounce = (way: number, length: number): number =>
  Math.abs(((((way - length) % (2 * length)) + 2 * length) % (2 * length)) - length);

/** Eight kinds each of bricks, bushes and creatures, in one atlas. */
function paintAtlas(): Texture[][] {
  const canvas = Object.assign(document.createElement('canvas'), { width: 8 * (CELL + 2), height: 3 * (CELL + 2) });
  const pen = canvas.getContext('2d')!;
  const disc = (x: number, y: number, radius: number, color: string): void => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 7);
    pen.fill();
  };
  for (let kind = 0; kind < 8; kind++) {
    pen.setTransform(1, 0, 0, 1, kind * (CELL + 2) + 1, 1);
    pen.fillStyle = `hsl(${20 + 6 * kind} 25% 22%)`;
    pen.fillRect(-1, -1, CELL + 2, CELL + 2);
    pen.fillStyle = `hsl(${20 + 6 * kind} 30% ${36 + 2 * kind}%)`;
    for (const [x, y, width] of [
      [1, 1, 30],
      [-1, 17, 16],
      [17, 17, 16],
    ])
      pen.fillRect(x, y, width, 14);
    pen.translate(0, CELL + 2);
    for (const [x, y, light] of [
      [11, 20, 24],
      [21, 19, 32],
      [16, 12, 42],
    ])
      disc(x, y, 9, `hsl(${90 + 8 * kind} 50% ${light}%)`);
    pen.translate(0, CELL + 2);
    disc(16, 16, 15, '#111');
    disc(16, 16, 13, `hsl(${45 * kind} 85% 62%)`);
    for (const x of [11, 21]) disc(x, 13, 4, '#fff');
  }
  const { source } = Texture.from(canvas);
  const frameOf = (kind: number, row: number): Rectangle =>
    new Rectangle(kind * (CELL + 2) + 1, row * (CELL + 2) + 1, CELL, CELL);
  return [0, 1, 2].map((row) =>
    Array.from({ length: 8 }, (_, kind) => new Texture({ source, frame: frameOf(kind, row) })),
  );
}

/** A level of 5,000 sprites for a view of 1920 by 1080, of which 200 fly about in the view. Every fourth of those turns. */
export function makeLevel({ scroll, moves, sorted }: LevelOptions): {
  stage: Container;
  pose: (frame: number) => void;
} {
  const random = randomFrom(17);
  const [bricks, bushes, creatures] = paintAtlas();
  const anyOf = (textures: Texture[]): Texture => textures[Math.floor(8 * random())];
  const stage = new Container();
  const camera = stage.addChild(new Container());
  const scenery = camera.addChild(new Container());
  const actors = camera.addChild(new Container({ sortableChildren: sorted }));
  for (let index = 0; index < COLUMNS * ROWS; index++)
    scenery.addChild(
      new Sprite({ texture: anyOf(bricks), x: CELL * (index % COLUMNS), y: CELL * Math.floor(index / COLUMNS) }),
    );
  for (let index = COLUMNS * ROWS + MOVERS; index < SPRITES; index++) {
    const bush = new Sprite({
      texture: anyOf(bushes),
      anchor: 0.5,
      x: CELL * COLUMNS * random(),
      y: HEIGHT * random(),
    });
    if (sorted) bush.zIndex = bush.y;
    (sorted ? actors : scenery).addChild(bush);
  }
  const movers = Array.from({ length: MOVERS }, (_, index) => ({
    sprite: actors.addChild(new Sprite({ texture: anyOf(creatures), anchor: 0.5 })),
    x: 2 * WIDTH * random(),
    y: 2 * HEIGHT * random(),
    heading: 2 * Math.PI * random(),
    speed: SLOWEST + (FASTEST - SLOWEST) * random(),
    turn: index % 4 ? 0 : 0.3,
  }));

  const pose = (frame: number): void => {
    const time = moves ? frame : 0;
    camera.x = -bounce(400 + scroll * frame, CELL * COLUMNS - WIDTH);
    for (const { sprite, x, y, heading, speed, turn } of movers) {
      // They turn round out of sight.
      sprite.x = bounce(x + speed * Math.cos(heading) * time, WIDTH + 4 * CELL) - 2 * CELL - camera.x;
      sprite.y = bounce(y + speed * Math.sin(heading) * time, HEIGHT + 4 * CELL) - 2 * CELL;
      sprite.rotation = turn * time;
      if (sorted) sprite.zIndex = bounce(y + speed * Math.sin(heading) * Math.ceil(time), HEIGHT + 4 * CELL) - 2 * CELL;
    }
  };
  return { stage, pose };
}
