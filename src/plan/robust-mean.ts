/** A level rests on about this many readings. */
const MEMORY = 24;
/** A reading is an outlier beyond this many mean deviations. */
const OUTLIER = 3;
/** So many outliers on one side are a new level: two slow frames are a hitch. */
const RUN = 3;
/** The least deviation, as a share of the mean, or a steady level would make an outlier of every reading. */
const LEAST_DEVIATION = 0.02;
/** The room that covers nearly all readings, in mean deviations. A coarse clock's are no noise, so it has a limit. */
const HEADROOM = 1.5;
const MOST_HEADROOM = 0.3;

/** The level of noisy readings. It passes over outliers, and follows a step within three readings. */
export class RobustMean {
  #mean = 0;
  #deviation = 0;
  #readings = 0;
  /** The outliers in a row, negative if they were low, and the one of them nearest to the mean. */
  #run = 0;
  #nearest = Infinity;

  /** What a reading seldom exceeds. Infinity until there are three. */
  get high(): number {
    if (this.#readings === 0) return Infinity;
    return this.#mean + Math.min(HEADROOM * this.#deviation, MOST_HEADROOM * this.#mean);
  }

  /** `doubt` is by how much the reading is known to be unsure. */
  add(reading: number, doubt: number): void {
    this.#deviation = Math.max(this.#deviation, LEAST_DEVIATION * this.#mean, doubt / OUTLIER);
    const reach = OUTLIER * this.#deviation;
    const offset = reading - this.#mean;
    const side = this.#readings === 0 ? 1 : Math.abs(offset) > reach ? Math.sign(offset) : 0;
    const continues = side * this.#run > 0;
    if (!continues || side * reading < side * this.#nearest) this.#nearest = reading;
    this.#run = continues ? this.#run + side : side;

    if (Math.abs(this.#run) === RUN) {
      this.#mean = this.#nearest;
      this.#deviation = Math.min(this.#deviation, MOST_HEADROOM * this.#mean);
      this.#readings = RUN;
      this.#run = 0;
    } else if (this.#readings > 0) {
      const step = Math.min(Math.max(offset, -reach), reach);
      this.#readings = Math.min(this.#readings + 1, MEMORY);
      if (side === 0) this.#mean += step / this.#readings;
      this.#deviation += (Math.abs(step) - this.#deviation) / this.#readings;
    }
  }
}
