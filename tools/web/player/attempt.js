/** @import { Board, Move, Step } from "#player/types.js" */
import { FIRST_ACTION, controlsOf } from "#player/controls.js";
import { gameOf } from "#player/games.js";

/** One try at a level: the moves so far, and the actor that moves next. */
export class Attempt {
  /** @type {Move[]} */
  moves = [];
  /** @type {"playing" | "won" | "lost"} */
  state = "playing";
  /** Why it is lost. */
  reason = "";

  /**
   * @param {Board} board
   * @param {Move[]} [moves] Played up to the first that fails, and short of a win.
   */
  constructor(board, moves = []) {
    this.board = board;
    this.game = gameOf(board);
    /** The start, and the position after each move. */
    this.positions = [this.game.start(board)];
    this.selected = this.actors[0].id;
    for (const move of moves) {
      if (this.play(move).outcome !== "playing") break;
    }
    if (this.state === "won") this.undo();
  }

  get position() {
    return this.positions[this.positions.length - 1];
  }

  get actors() {
    return this.game.actors(this.position);
  }

  get mover() {
    return this.actors.find(({ id }) => id === this.selected);
  }

  /** Whether Space and a tap on the mover are free to be the first action, as there is no actor to choose. */
  get actsAtOnce() {
    return controlsOf(this.board).includes(FIRST_ACTION) && this.actors.length === 1;
  }

  /** The moves to take up again later. */
  get unfinished() {
    return this.state === "won" ? [] : this.moves;
  }

  /** @param {number} movesAgo */
  keyAt(movesAgo) {
    return this.game.keyOf(this.positions[this.moves.length - movesAgo]);
  }

  /**
   * @param {Move} move
   * @returns {Step}
   */
  play(move) {
    if (this.state !== "playing" || !controlsOf(this.board).includes(move.direction))
      return { outcome: "refused", reason: "", frames: [] };
    const step = this.game.play(this.board, this.position, move);
    if (step.outcome === "refused") return step;
    this.moves.push(move);
    this.positions.push(step.frames[step.frames.length - 1]);
    this.state = step.outcome;
    this.reason = step.reason;
    const { actors } = this;
    this.selected =
      actors.length === 0 || actors.some(({ id }) => id === move.actor) ? move.actor : actors[0].id;
    return step;
  }

  /** Returns whether there was a move to take back. */
  undo() {
    const move = this.moves.pop();
    if (!move) return false;
    this.positions.pop();
    this.state = "playing";
    this.selected = move.actor;
    return true;
  }
}
