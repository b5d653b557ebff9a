/** A longer pause between two actions is taken for a break, and counts as this long. */
const LONGEST_THOUGHT_SECONDS = 180;

const isInSight = () => !document.hidden && !document.querySelector("dialog[open]");

/** Measures the time for which a level is in front of the player. */
export class Stopwatch {
  #since = performance.now();
  #visible = isInSight();

  /** The seconds that count since the last lap. Take one whenever the board is hidden or shown. */
  lap() {
    const now = performance.now();
    const seconds = this.#visible ? Math.min((now - this.#since) / 1000, LONGEST_THOUGHT_SECONDS) : 0;
    this.#since = now;
    this.#visible = isInSight();
    return seconds;
  }
}
