import type { IParticle, ParticleContainer } from 'pixi.js';
import type { Box, Instances } from '../scene/scene-graph.js';
import { isDynamic } from './hooks.js';

/** For each slot: x, y and rotation as the game left them, and the radius that turns the rotation into a length. */
const KEPT = 4;

/**
 * A container's particles as `Instances`. Each keeps its slot for life, as removing one moves all later ones up in the
 * engine's list. A slot's third number is the arc that the rim has turned, so that one rule for jumps serves all three.
 */
export class ParticleSlots implements Instances {
  values = new Float32Array(0);
  readonly stride = 3;
  count = 0;
  version = 0;
  /** Holds the particles as they were last read. */
  readonly box: Box = { min: [0.5, 0, 0], max: [0.5, 0, 0] };
  /** The frame in which they were. */
  readIn = 0;
  #kept = new Float64Array(0);
  readonly #slots = new Map<IParticle, number>();
  readonly #free: number[] = [];
  /** The engine's list, and the slot of each in it. */
  #listed: IParticle[] = [];
  #listedSlots: number[] = [];
  #shifts = false;
  #turns = false;

  read(container: ParticleContainer): void {
    const particles = container.particleChildren;
    const isSame = particles.length === this.#listed.length && particles.every((each, at) => each === this.#listed[at]);
    if (!isSame) this.#assign(particles);
    const { values } = this;
    const { min, max } = this.box;
    const kept = this.#kept;
    let changed = !isSame;
    this.#shifts = isDynamic(container, 'position');
    this.#turns = isDynamic(container, 'rotation');
    min[0] = min[1] = particles.length > 0 ? Infinity : 0;
    max[0] = max[1] = -min[0];
    for (let index = 0; index < particles.length; index++) {
      const { x, y, rotation } = particles[index];
      const radius = radiusOf(particles[index]);
      const slot = this.#listedSlots[index];
      const at = KEPT * slot;
      changed ||=
        (this.#shifts && (x !== kept[at] || y !== kept[at + 1])) || (this.#turns && rotation !== kept[at + 2]);
      kept[at] = x;
      kept[at + 1] = y;
      kept[at + 2] = rotation;
      // It stays as it was at first, or growing would pass for turning.
      kept[at + 3] ||= radius;
      values[3 * slot] = this.#shifts ? x : 0;
      values[3 * slot + 1] = this.#shifts ? y : 0;
      values[3 * slot + 2] = this.#turns ? rotation * kept[at + 3] : 0;
      if (x - radius < min[0]) min[0] = x - radius;
      if (y - radius < min[1]) min[1] = y - radius;
      if (x + radius > max[0]) max[0] = x + radius;
      if (y + radius > max[1]) max[1] = y + radius;
    }
    if (changed) this.version++;
  }

  /** Adds to each particle what posing has changed, so that the game's own numbers come back to the last digit. */
  write(): void {
    const { values } = this;
    const kept = this.#kept;
    for (let index = 0; index < this.#listed.length; index++) {
      const particle = this.#listed[index];
      const slot = this.#listedSlots[index];
      const at = KEPT * slot;
      if (this.#shifts) {
        particle.x = kept[at] + (values[3 * slot] - Math.fround(kept[at]));
        particle.y = kept[at + 1] + (values[3 * slot + 1] - Math.fround(kept[at + 1]));
      }
      const arc = this.#turns ? values[3 * slot + 2] - Math.fround(kept[at + 2] * kept[at + 3]) : 0;
      if (this.#turns) particle.rotation = kept[at + 2] + (arc / kept[at + 3] || 0);
    }
  }

  #assign(particles: IParticle[]): void {
    const slots = this.#slots;
    const staying = new Set(particles);
    this.#listed = [...particles];
    this.#listedSlots = particles.map((particle) => slots.get(particle) ?? this.#take(particle));
    // A freed slot is not a number for a frame, so that its next particle has not come from there.
    for (const [particle, slot] of slots) {
      if (staying.has(particle)) continue;
      slots.delete(particle);
      this.#free.push(slot);
      this.values.fill(NaN, 3 * slot, 3 * slot + 3);
      this.#kept[KEPT * slot + 3] = 0;
    }
  }

  #take(particle: IParticle): number {
    const slot = this.#free.pop() ?? this.count++;
    this.#slots.set(particle, slot);
    if (3 * this.count > this.values.length) {
      const { values } = this;
      const kept = this.#kept;
      const capacity = 4 * Math.max(this.#listed.length, this.count, 256);
      (this.values = new Float32Array(3 * capacity)).set(values);
      (this.#kept = new Float64Array(KEPT * capacity)).set(kept);
    }
    return slot;
  }
}

/** The farthest that a corner is from its position. */
function radiusOf({ texture, scaleX, scaleY, anchorX, anchorY }: IParticle): number {
  const across = texture.orig.width * scaleX * Math.max(anchorX, 1 - anchorX);
  const down = texture.orig.height * scaleY * Math.max(anchorY, 1 - anchorY);
  return Math.sqrt(across * across + down * down);
}
