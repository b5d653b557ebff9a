/** @import { Move, Point, Position } from "#player/types.js" */
/** @import { Hint } from "#player/hints.js" */
/** @import { Effort } from "#player/progress.js" */
/** @import { BoardView } from "#player/board_view.js" */
/** @import { Course } from "#player/course.js" */
/** @import { Sounds } from "#player/sounds.js" */
import { Attempt } from "#player/attempt.js";
import { FIRST_ACTION, isStep } from "#player/controls.js";
import { describeHint, describeStuck, describeState } from "#player/describe.js";
import { LEFT, RIGHT, cellAt, centreOf, directionBetween, neighbour } from "#player/grid.js";
import { HintSearch } from "#player/hints.js";
import { focusBoard, presentAttempt, presentLevel, presentVictory } from "#player/play_panel.js";
import { starsFor } from "#player/progress.js";
import { Replay } from "#player/replay.js";
import { Stopwatch } from "#player/stopwatch.js";

const MOST_RESTARTS_KEPT = 20;

/** What a hint for that move is about. @type {(key: string, move: Move) => string} */
const adviceOf = (key, { actor, direction }) => `${key} > ${actor} ${direction}`;

/** One level in play: it turns the player's actions into moves, records and pictures. */
export class PlayView {
  /** @type {Replay | undefined} While the solution is shown, the player's own attempt waits. */
  replay;
  attempt;
  #course;
  #index;
  #level;
  #sounds;
  #progress;
  #boardView;
  #hints;
  #stopwatch = new Stopwatch();
  /** @type {string[]} A win wipes the slate of hints, and an undo of it brings them back. */
  #hintsOfWin = [];
  /** @type {Hint | undefined} */
  #hint;

  /**
   * @param {Course} course
   * @param {number} index
   * @param {BoardView} boardView
   * @param {Sounds} sounds
   */
  constructor(course, index, boardView, sounds) {
    const { pack, progress } = course;
    const level = pack.levels[index];
    this.#course = course;
    this.#index = index;
    this.#sounds = sounds;
    this.#level = level;
    this.#progress = progress;
    this.#boardView = boardView;
    this.attempt = new Attempt(level.scene, progress.of(level).unfinished);
    this.#hints = level.solution && pack.theme.hasHints && new HintSearch(level.scene, level.solution);
    presentLevel(
      course,
      index,
      (id) => this.#select(id),
      (control) => this.move(control),
    );
    boardView.load(level.scene, pack.drawings);
    this.#present();
    focusBoard();
    sounds.play("start");
  }

  /** @param {number} direction */
  move(direction) {
    if (this.replay && [LEFT, RIGHT].includes(direction)) this.replay.step(direction === RIGHT);
    else if (!this.#stopReplay()) this.#play({ actor: this.attempt.selected, direction });
  }

  undo() {
    if (this.#stopReplay()) return;
    const { hinted, restarted } = this.#progress.of(this.#level);
    if (this.attempt.state === "won")
      this.#progress.update(this.#level, { hinted: [...hinted, ...this.#hintsOfWin] });
    if (!this.attempt.undo()) {
      if (restarted.length === 0) return;
      this.attempt = new Attempt(this.#level.scene, restarted.pop());
      this.#progress.update(this.#level, { restarted });
    }
    this.#sounds.play("undo");
    this.#save("undos");
    const hint = this.#hint;
    if (hint && "undos" in hint && hint.undos > 0) this.#present("", [], { ...hint, undos: hint.undos - 1 });
    else this.#present();
  }

  restart() {
    if (this.#stopReplay() || this.attempt.moves.length === 0) return;
    const wasWon = this.attempt.state === "won";
    const restarted = [...this.#progress.of(this.#level).restarted, this.attempt.moves];
    if (!wasWon) this.#progress.update(this.#level, { restarted: restarted.slice(-MOST_RESTARTS_KEPT) });
    this.#sounds.play("restart");
    this.attempt = new Attempt(this.#level.scene);
    this.#save("attempts");
    this.#present(wasWon ? "" : "Restarted. Undo brings your moves back.");
  }

  hint() {
    this.#stopReplay();
    const { attempt } = this;
    if (!this.#hints || attempt.state === "won") return;
    const hint = this.#hints.hint(attempt);
    if ("move" in hint) attempt.selected = hint.move.actor;
    this.#countHint(
      "move" in hint ? adviceOf(attempt.keyAt(0), hint.move) : `back to ${attempt.keyAt(hint.undos)}`,
    );
    this.#present("", [], hint);
  }

  toggleSolution() {
    const { solution, scene } = this.#level;
    if (this.#stopReplay() || !solution || !this.#course.pack.theme.hasSolutionButton) return;
    /** @type {Replay} */
    const replay = new Replay(scene, solution, (frames) => {
      const last = replay.attempt.moves.at(-1);
      if (last && frames.length > 0) this.#countHint(adviceOf(replay.attempt.keyAt(1), last));
      return this.#present(replay.message, frames);
    });
    this.replay = replay;
    this.#present(replay.message);
  }

  /**
   * A tap on an actor chooses it, or is the action of the only one, unless a hint's arrow lies there. One
   * anywhere else is a step that way, or in some games a walk there.
   * @param {Point} pixel
   */
  tap(pixel) {
    const { game, board, position, actors, mover } = this.attempt;
    if (this.replay) return this.replay.toggle();
    if (!mover) return;
    const point = this.#boardView.locate(pixel);
    const cell = cellAt(board, Math.floor(point.y), Math.floor(point.x));
    const hint = this.#hint;
    const hinted = hint && "move" in hint ? hint.move.direction : FIRST_ACTION;
    const isArrow = isStep(hinted) && cell === neighbour(board, mover.cells[0], hinted);
    const touched = actors.find(({ cells }) => cells.includes(cell));
    const direction = directionBetween(centreOf(board, mover.cells[0]), point);
    const walk =
      cell === neighbour(board, mover.cells[0], direction) ? undefined : game.walkTo?.(board, position, cell);
    if (touched && !isArrow && this.attempt.actsAtOnce) this.move(FIRST_ACTION);
    else if (touched && !isArrow) this.#select(touched.id);
    else if (!walk) this.move(direction);
    else if (walk.length > 0) this.#play(...walk);
    else if (this.attempt.state === "playing") this.#present("There is no way to walk there.");
  }

  /** @param {number} place Among the actors that the level starts with. */
  selectNth(place) {
    this.#select(this.attempt.game.actors(this.attempt.positions[0])[place]?.id);
  }

  selectNext() {
    const { actors, selected } = this.attempt;
    this.#select((actors.find(({ id }) => id > selected) ?? actors[0])?.id);
  }

  /** To be called whenever the board goes out of sight or comes back. */
  noteVisibility() {
    this.replay?.pause();
    this.#countTime();
  }

  /**
   * Takes up what another tab has saved. The time until now was that tab's.
   * @param {string | null} key The one that changed; null for any.
   */
  catchUp(key) {
    if (key !== null && key !== this.#progress.keyOf(this.#level)) return;
    this.#stopwatch.lap();
    const { unfinished, player } = this.#progress.of(this.#level);
    if (player && JSON.stringify(unfinished) === JSON.stringify(this.attempt.unfinished)) return;
    this.#stopReplay();
    this.attempt = new Attempt(this.#level.scene, unfinished);
    this.#present();
  }

  /** @param {Move[]} moves */
  #play(...moves) {
    const { attempt } = this;
    if (attempt.state !== "playing") return;
    const from = attempt.position;
    const steps = moves.map((move) => attempt.play(move));
    const { outcome, reason } = steps[steps.length - 1];
    const to = outcome === "refused" ? undefined : attempt.position;
    const { sounds = [], message = "" } = attempt.game.cues?.(attempt.board, from, moves[0], to) ?? {};
    const heard = sounds.filter((name) => this.#sounds.has(name));
    for (const name of heard.length > 0 ? heard : [outcome === "refused" ? "blocked" : "move"])
      this.#sounds.play(name);
    if (outcome === "refused") return void this.#present(message || describeStuck(attempt) || reason);
    if (this.#progress.of(this.#level).attempts === 0) this.#progress.add(this.#level, "attempts");
    this.#save("moves", moves.length);
    const duration = this.#present(
      message && outcome === "lost" ? `${message} Undo, or restart.` : message,
      steps.flatMap(({ frames }) => frames),
    );
    if (outcome !== "playing") this.#sounds.play(outcome === "won" ? "win" : "lose", duration);
    if (outcome === "won") this.#win(duration, message);
  }

  /**
   * @param {number} delayMs Until the pieces come to rest.
   * @param {string} message The game's own, on the winning move.
   */
  #win(delayMs, message) {
    const { attempt } = this;
    const { hinted, best } = this.#progress.of(this.#level);
    const moves = attempt.moves.length;
    const hintedMoves = attempt.moves.filter((move, at) => {
      const key = attempt.keyAt(moves - at);
      // Earlier releases saved only the position of a hint.
      return hinted.includes(adviceOf(key, move)) || hinted.includes(key);
    }).length;
    const stars = starsFor(this.#level, moves, hintedMoves);
    this.#hintsOfWin = hinted;
    this.#progress.noteWin(this.#level, moves, stars);
    presentVictory(
      this.#course,
      this.#index,
      { moves, hintedMoves, stars, isFirst: !best, message },
      delayMs,
    );
  }

  /** @param {number | undefined} actor */
  #select(actor) {
    const chosen = this.attempt.actors.find(({ id }) => id === actor);
    if (this.#stopReplay() || !chosen || this.attempt.state !== "playing") return;
    this.attempt.selected = chosen.id;
    this.#present(describeStuck(this.attempt));
  }

  /** @param {Effort} effort What changed the attempt. */
  #save(effort, amount = 1) {
    this.#countTime();
    this.#progress.add(this.#level, effort, amount);
    this.#progress.update(this.#level, { unfinished: this.attempt.unfinished, playedAt: Date.now() });
  }

  #countTime() {
    this.#progress.add(this.#level, "seconds", this.#stopwatch.lap());
  }

  /** @param {string} subject A second hint about the same thing tells nothing new, and is not counted. */
  #countHint(subject) {
    this.#countTime();
    const { hinted } = this.#progress.of(this.#level);
    if (hinted.includes(subject)) return;
    this.#progress.update(this.#level, { hinted: [...hinted, subject] });
    this.#progress.add(this.#level, "hints");
  }

  /** Returns whether the solution was being shown. */
  #stopReplay() {
    if (!this.replay) return false;
    this.replay.pause();
    this.replay = undefined;
    this.#present("Back to your own attempt.");
    return true;
  }

  /**
   * Returns the milliseconds that the frames take.
   * @param {Position[]} frames
   * @param {Hint} [hint]
   */
  #present(message = "", frames = [], hint = undefined) {
    this.#hint = hint;
    const attempt = this.replay?.attempt ?? this.attempt;
    presentAttempt(
      attempt,
      this.replay,
      hint ? describeHint(hint, attempt) : message || describeState(attempt),
    );
    const { position, moves, state, actors, mover } = attempt;
    return this.#boardView.show(
      {
        position,
        state: moves.length === 0 ? "fresh" : state,
        selected: actors.length > 1 ? mover?.id : undefined,
        arrow: hint && "move" in hint && mover ? { cell: mover.cells[0], ...hint.move } : undefined,
      },
      frames,
    );
  }
}
