/** @import { Move, Position } from "#player/types.js" */
/** @import { Drafts } from "#workbench/drafts.js" */
/** @import { Editor } from "#workbench/editor.js" */
/** @import { Picture } from "#workbench/types.js" */
import { Attempt } from "#player/attempt.js";
import { FIRST_ACTION, actionButtons } from "#player/controls.js";
import { describePosition, describeState, describeStuck } from "#player/describe.js";
import { byId, counted, part } from "#player/dom.js";
import { games } from "#player/games.js";
import { LEFT, RIGHT, cellAt, centreOf, directionBetween } from "#player/grid.js";
import { Replay } from "#player/replay.js";
import { isSame } from "#workbench/drafts.js";
import { ask } from "#workbench/server.js";
import { onClick, toast } from "#workbench/widgets.js";

/** The draft in play, on the editor's board and by the pack player's rules. */
export class PlayMode {
  /** @type {Attempt | undefined} */
  attempt;
  /** @type {Replay | undefined} */
  replay;
  #drafts;
  #editor;

  /**
   * @param {Drafts} drafts
   * @param {Editor} editor
   */
  constructor(drafts, editor) {
    this.#drafts = drafts;
    this.#editor = editor;
    onClick("play", () => this.start());
    onClick("leave-play", () => this.leave());
    onClick("play-undo", () => this.undo());
    onClick("play-restart", () => this.restart());
    onClick("step-back", () => this.replay?.step(false));
    onClick("step", () => this.replay?.step(true));
    onClick("pause", () => this.replay?.toggle());
    onClick("record", () => this.record());
    part("board").addEventListener("click", ({ clientX: x, clientY: y }) =>
      this.#tap(editor.view.locate({ x, y })),
    );
    drafts.listen((before) => isSame(before?.level.board, drafts.board) || this.leave());
  }

  /** @param {Move[]} [solution] To be watched. */
  async start(solution) {
    const { board } = this.#drafts;
    /** @type {Picture & {module: string}} */
    const { scene, drawings, module } = await ask("playable", { board });
    if (module) games[scene.game] = (await import(`#player/${module}`)).default;
    if (board !== this.#drafts.board) return;
    this.replay?.pause();
    this.#editor.lend();
    this.#editor.view.load(scene, drawings);
    this.attempt = new Attempt(scene);
    part("game-actions").replaceChildren(...actionButtons(scene, (control) => this.move(control)));
    this.replay = solution && new Replay(scene, solution, (frames) => this.#present(frames));
    this.#present();
    part("board").focus();
  }

  leave() {
    if (!this.attempt) return;
    this.replay?.pause();
    this.attempt = this.replay = undefined;
    this.#editor.isLent = false;
    part("draw").dataset.mode = "drawing";
    part("board").setAttribute("aria-label", "The board");
    part("board").focus();
    this.#editor.redraw();
  }

  /** @param {number} direction */
  move(direction) {
    const { attempt, replay } = this;
    if (replay && [LEFT, RIGHT].includes(direction)) replay.step(direction === RIGHT);
    if (replay || attempt?.state !== "playing") return;
    const { outcome, reason, frames } = attempt.play({ actor: attempt.selected, direction });
    this.#present(frames, outcome === "refused" ? describeStuck(attempt) || reason : "");
  }

  undo() {
    if (this.replay) return this.replay.step(false);
    this.attempt?.undo();
    this.#present();
  }

  restart() {
    if (!this.attempt || this.replay) return;
    this.attempt = new Attempt(this.attempt.board);
    this.#present();
  }

  /** Pauses a solution; or else chooses the next actor, or acts. */
  next() {
    if (this.replay || !this.attempt) return this.replay?.toggle();
    const { actors, selected, actsAtOnce } = this.attempt;
    if (actsAtOnce) return this.move(FIRST_ACTION);
    this.attempt.selected = (actors.find(({ id }) => id > selected) ?? actors[0])?.id;
    this.#present();
  }

  record() {
    if (this.replay || this.attempt?.state !== "won") return;
    const { moves } = this.attempt;
    this.#drafts.changeLevel({ solution: moves });
    this.leave();
    toast(
      `Your ${counted(moves.length, "move")} are the intended solution. Any shortcut is among the findings.`,
    );
  }

  /** @param {{x: number, y: number}} point */
  #tap(point) {
    const { attempt } = this;
    if (!attempt?.mover || this.replay) return;
    const cell = cellAt(attempt.board, Math.floor(point.y), Math.floor(point.x));
    const touched = attempt.actors.find(({ cells }) => cells.includes(cell));
    if (touched && attempt.actsAtOnce) return this.move(FIRST_ACTION);
    const walk = attempt.game.walkTo?.(attempt.board, attempt.position, cell) ?? [];
    if (!touched && walk.length === 0)
      return this.move(directionBetween(centreOf(attempt.board, attempt.mover.cells[0]), point));
    attempt.selected = touched?.id ?? attempt.selected;
    this.#present(walk.flatMap((move) => attempt.play(move).frames));
  }

  /**
   * Returns the milliseconds that the frames take.
   * @param {Position[]} frames
   */
  #present(frames = [], message = "") {
    const attempt = this.replay?.attempt ?? this.attempt;
    if (!attempt) return 0;
    const { position, moves, state, actors, mover } = attempt;
    const choice = actors.length > 1 && moves.length === 0 ? " Space chooses who moves." : "";
    part("draw").dataset.mode = this.replay ? "watching" : "playing";
    part("draw").dataset.state = state;
    part("play-message").textContent = this.replay
      ? "Space pauses. Left and right step through the solution."
      : message || describeState(attempt) + choice;
    part("moves").textContent = counted(moves.length, "move");
    part("pause").textContent = this.replay?.isPaused ? "Play" : "Pause";
    part("board").setAttribute("aria-label", describePosition(attempt));
    byId("record", HTMLButtonElement).disabled = state !== "won";
    const selected = actors.length > 1 ? mover?.id : undefined;
    return this.#editor.view.show(
      { position, state: moves.length === 0 ? "fresh" : state, selected },
      frames,
    );
  }
}
