/** @import { Board, Move, Position, Step } from "./types.js" */
import { actorsOf } from "./grid.js";
import { rulesOf } from "./rules.js";

/** One try at a level: the moves so far, and the bird that moves next. */
export class Attempt {
  /** @type {Move[]} */
  moves = [];
  /** @type {"playing" | "won" | "lost"} */
  state = "playing";

  /**
   * @param {Board} board
   * @param {Move[]} [moves] Played for as long as they neither fail nor win.
   */
  constructor(board, moves = []) {
    this.board = board;
    /** The start, and the position after each move. */
    this.positions = [rulesOf(board).start(board)];
    this.selected = this.actors[0].id;
    for (const move of moves) {
      if (this.play(move).outcome !== "playing") break;
    }
    if (this.state !== "playing") this.undo();
  }

  get position() {
    return this.positions[this.positions.length - 1];
  }

  get actors() {
    return actorsOf(this.position);
  }

  /**
   * @param {Move} move
   * @returns {Step}
   */
  play(move) {
    if (this.state !== "playing") return { outcome: "refused", reason: "", frames: [] };
    const step = rulesOf(this.board).play(this.board, this.position, move);
    if (step.outcome === "refused") return step;
    this.moves.push(move);
    this.positions.push(step.frames[step.frames.length - 1]);
    this.state = step.outcome;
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
