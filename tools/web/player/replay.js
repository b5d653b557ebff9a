/** @import { Board, Move, Position } from "#player/types.js" */
import { Attempt } from "#player/attempt.js";

const PAUSE_MS = 230;
const OPENING_PAUSE_MS = 900;

/** A solution being shown. It plays by itself until it is paused, stepped or at its end. */
export class Replay {
  isPaused = false;
  #solution;
  #show;
  #timer = 0;

  /**
   * @param {Board} board
   * @param {Move[]} solution
   * @param {(frames: Position[]) => number} show Returns the milliseconds that the frames take.
   */
  constructor(board, solution, show) {
    this.attempt = new Attempt(board);
    this.#solution = solution;
    this.#show = show;
    this.#timer = window.setTimeout(() => this.#advance(), OPENING_PAUSE_MS);
  }

  get message() {
    if (this.attempt.state === "won") return "That is the whole solution. Press Solution to leave it.";
    return this.isPaused
      ? "The solution is paused. Left and right step through it."
      : "Showing the solution.";
  }

  pause() {
    clearTimeout(this.#timer);
    this.isPaused = true;
    this.#show([]);
  }

  toggle() {
    if (!this.isPaused) return this.pause();
    if (this.attempt.state === "won") this.attempt = new Attempt(this.attempt.board);
    this.isPaused = false;
    this.#show([]);
    this.#advance();
  }

  /** @param {boolean} forward */
  step(forward) {
    if (!forward) this.attempt.undo();
    this.pause();
    if (forward && this.attempt.state !== "won") this.#advance();
  }

  #advance() {
    const { frames, outcome } = this.attempt.play(this.#solution[this.attempt.moves.length]);
    this.isPaused ||= outcome === "won";
    const duration = this.#show(frames);
    if (!this.isPaused) this.#timer = window.setTimeout(() => this.#advance(), duration + PAUSE_MS);
  }
}
