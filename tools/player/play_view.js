/** @import { Move, Pack, Point, Position } from "./types.js" */
/** @import { Effort, Progress } from "./progress.js" */
/** @import { Stage } from "./stage.js" */
import { Attempt } from "./attempt.js";
import { describeAim, describeHint } from "./describe.js";
import { counted, part } from "./dom.js";
import { cellAt, centreOf, directionBetween } from "./grid.js";
import { Guide } from "./guide.js";
import { presentAttempt, presentLevel, presentVictory } from "./play_panel.js";
import { Stopwatch } from "./stopwatch.js";

const REPLAY_PAUSE_MS = 230;
const REPLAY_END_PAUSE_MS = 900;

/** One level in play: it turns the player's actions into moves, records and pictures. */
export class PlayView {
  #level;
  #progress;
  #stage;
  #attempt;
  #guide;
  #stopwatch = new Stopwatch();
  /**
   * While the solution is shown, the player's own attempt waits.
   * @type {{attempt: Attempt, timer: number} | undefined}
   */
  #replay;
  /** @type {Position | undefined} */
  #hinted;

  /**
   * @param {Pack} pack
   * @param {number} index
   * @param {Progress} progress
   * @param {Stage} stage
   */
  constructor(pack, index, progress, stage) {
    const level = pack.levels[index];
    this.#level = level;
    this.#progress = progress;
    this.#stage = stage;
    this.#attempt = new Attempt(level.scene, progress.of(level).unfinished);
    this.#guide = level.solution && new Guide(level.scene, level.solution);
    presentLevel(pack, index, (id) => this.#select(id));
    stage.load(level.scene);
    this.#present();
    part("board").focus({ preventScroll: true });
  }

  get hasChoiceOfBirds() {
    return this.#attempt.actors.length > 1;
  }

  /** @param {number} direction */
  move(direction) {
    if (this.#stopReplay() || this.#attempt.state !== "playing") return;
    const attempt = this.#attempt;
    const { outcome, reason, frames } = attempt.play({ actor: attempt.selected, direction });
    if (outcome === "refused") {
      this.#present(reason);
      return;
    }
    if (this.#progress.of(this.#level).attempts === 0) this.#record("attempts");
    this.#record("moves");
    this.#progress.saveAttempt(this.#level, attempt.moves, outcome === "won");
    if (outcome === "won") {
      const duration = this.#present(`Solved in ${counted(attempt.moves.length, "move")}.`, frames);
      presentVictory(this.#level, attempt.moves.length, duration);
    } else {
      this.#present(reason && `${reason} Undo, or restart.`, frames);
    }
  }

  undo() {
    if (this.#stopReplay() || !this.#attempt.undo()) return;
    this.#wentBack("undos");
  }

  restart() {
    this.#stopReplay();
    if (this.#attempt.moves.length === 0) return;
    this.#attempt = new Attempt(this.#level.scene);
    this.#wentBack("attempts");
  }

  hint() {
    this.#stopReplay();
    const attempt = this.#attempt;
    if (!this.#guide || attempt.state === "won") return;
    const hint = this.#guide.hint(attempt.positions, attempt.state === "lost");
    if (this.#hinted !== attempt.position) this.#record("hints");
    this.#hinted = attempt.position;
    const move = "move" in hint ? hint.move : undefined;
    attempt.selected = move?.actor ?? attempt.selected;
    this.#present(describeHint(hint, attempt.position), [], move);
  }

  toggleSolution() {
    const { solution, scene } = this.#level;
    if (this.#stopReplay() || !solution) return;
    this.#record("hints", solution.length);
    const replay = { attempt: new Attempt(scene), timer: 0 };
    /** @type {(frames: Position[]) => void} */
    const showAndGoOn = (frames) => {
      const move = solution[replay.attempt.moves.length];
      const duration = this.#present("Showing the solution. Make a move to stop.", frames);
      const pause = move && frames.length > 0 ? REPLAY_PAUSE_MS : REPLAY_END_PAUSE_MS;
      const goOn = () => (move ? showAndGoOn(replay.attempt.play(move).frames) : this.#stopReplay());
      replay.timer = window.setTimeout(goOn, duration + pause);
    };
    this.#replay = replay;
    showAndGoOn([]);
  }

  /**
   * A tap on another bird chooses it; one anywhere else is a step that way.
   * @param {Point} pixel
   */
  tap(pixel) {
    const { board, actors, selected } = this.#attempt;
    const point = this.#stage.locate(pixel);
    const cell = cellAt(board, Math.floor(point.y), Math.floor(point.x));
    const touched = actors.find(({ cells }) => cells.includes(cell));
    const mover = actors.find(({ id }) => id === selected);
    if (touched) this.#select(touched.id);
    else if (mover) this.move(directionBetween(centreOf(board, mover.cells[0]), point));
  }

  /** @param {number} place Among the birds that the level starts with. */
  selectNth(place) {
    this.#select(this.#level.scene.pieces.filter(({ kind }) => kind === "bird")[place]?.id);
  }

  selectNext() {
    const { actors, selected } = this.#attempt;
    this.#select(actors[(actors.findIndex(({ id }) => id === selected) + 1) % actors.length]?.id);
  }

  countTime() {
    this.#progress.add(this.#level, "seconds", this.#stopwatch.lap());
  }

  close() {
    this.#stopReplay();
    this.countTime();
  }

  /** @param {number | undefined} bird */
  #select(bird) {
    const attempt = this.#attempt;
    const chosen = attempt.actors.find(({ id }) => id === bird);
    if (this.#stopReplay() || !chosen || attempt.state !== "playing") return;
    attempt.selected = chosen.id;
    this.#present();
  }

  /** @param {Effort} effort */
  #wentBack(effort) {
    this.#record(effort);
    this.#progress.saveAttempt(this.#level, this.#attempt.moves, false);
    if (part("victory").contains(document.activeElement)) part("board").focus({ preventScroll: true });
    this.#present();
  }

  /** @param {Effort} effort */
  #record(effort, more = 1) {
    this.countTime();
    this.#progress.add(this.#level, effort, more);
  }

  /** Returns whether the solution was being shown. */
  #stopReplay() {
    if (!this.#replay) return false;
    clearTimeout(this.#replay.timer);
    this.#replay = undefined;
    this.#present();
    return true;
  }

  /**
   * Returns the milliseconds that the frames take.
   * @param {Position[]} frames
   * @param {Move} [hint]
   */
  #present(message = "", frames = [], hint = undefined) {
    const attempt = this.#replay?.attempt ?? this.#attempt;
    const isFresh = attempt.moves.length === 0;
    presentAttempt(attempt, Boolean(this.#replay), message || (isFresh ? describeAim(attempt.board) : ""));
    const selected = attempt.actors.length > 1 ? attempt.selected : undefined;
    return this.#stage.show(
      { position: attempt.position, state: isFresh ? "fresh" : attempt.state, selected, hint },
      frames,
    );
  }
}
