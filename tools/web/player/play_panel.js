// The words and buttons round the board.

/** @import { Level, Pack } from "#player/types.js" */
/** @import { Attempt } from "#player/attempt.js" */
/** @import { Replay } from "#player/replay.js" */
import { actionButtons } from "#player/controls.js";
import { dayText } from "#player/dates.js";
import { describePosition } from "#player/describe.js";
import { byId, counted, element, part } from "#player/dom.js";
import { gameOf } from "#player/games.js";
import { starsFor, starsText } from "#player/progress.js";
import { portrait } from "#player/thumbnails.js";

/** For this long after it appears, the victory panel lets pass taps that were meant for the board. */
const STRAY_TAP_MS = 400;
let strayTapTimer = 0;

export const focusBoard = () => part("board").focus({ preventScroll: true });

/** @type {(pack: Pack, index: number, select: (id: number) => void, press: (control: number) => void) => void} */
export const presentLevel = (pack, index, select, press) => {
  const { title, author, world, date, band, par, solution, scene } = pack.levels[index];
  document.title = `${title} · ${pack.title}`;
  part("level-title").textContent = title;
  const facts = [
    world,
    date && dayText(date),
    `${index + 1} of ${pack.levels.length}`,
    author && `by ${author}`,
  ];
  part("level-place").textContent = facts.filter(Boolean).join(" · ");
  part("level-band").textContent = band;
  part("level-band").dataset.band = band;
  part("par").textContent = String(par);
  part("hint").hidden = part("solution").hidden = !solution;
  const isLast = index + 1 === pack.levels.length;
  byId("next", HTMLAnchorElement).hash = isLast ? "levels" : String(index + 2);
  part("next").textContent = isLast ? "All levels" : "Next level";

  part("game-actions").replaceChildren(...actionButtons(scene, press));
  const game = gameOf(scene);
  const buttons = game.actors(game.start(scene)).map(({ id, name }, place) => {
    const key = String(place + 1);
    const attributes = { "data-actor": String(id), "aria-label": name, "aria-keyshortcuts": key };
    const button = element("button", attributes, portrait(scene, pack.drawings, id), element("kbd", {}, key));
    button.addEventListener("click", () => select(id));
    return button;
  });
  const label = buttons.length > 1 && game.choice?.label;
  part("actors").replaceChildren();
  if (label)
    part("actors").append(element("div", { id: label, role: "group", "aria-label": label }, ...buttons));
};

/** @type {(attempt: Attempt, replay: Replay | undefined, message: string) => void} */
export const presentAttempt = (attempt, replay, message) => {
  const focused = document.activeElement;
  part("play").dataset.state = replay ? "replaying" : attempt.state;
  part("moves").textContent = String(attempt.moves.length);
  part("message").textContent = message;
  part("board").setAttribute("aria-label", describePosition(attempt));
  part("solution").setAttribute("aria-pressed", String(Boolean(replay)));
  part("replay").hidden = !replay;
  part("actors").hidden = part("game-actions").hidden = Boolean(replay);
  part("pause").textContent = replay?.isPaused ? "Play" : "Pause";
  part("victory").hidden = Boolean(replay) || attempt.state !== "won";
  if (focused?.closest("[hidden]")) focusBoard();
  for (const button of part("actors").querySelectorAll("button")) {
    const actor = Number(button.dataset.actor);
    button.disabled = !attempt.actors.some(({ id }) => id === actor);
    button.setAttribute("aria-pressed", String(actor === attempt.mover?.id));
  }
};

/** @type {(level: Level, moves: number, hintedMoves: number, delayMs: number) => void} */
export const presentVictory = (level, moves, hintedMoves, delayMs) => {
  const { style } = part("victory");
  const count = `${counted(moves, "move")}${hintedMoves > 0 ? `, ${hintedMoves} from hints` : ""}`;
  part("stars").textContent = starsText(starsFor(level, moves, hintedMoves));
  part("result").textContent =
    moves > level.par || hintedMoves > 0
      ? `${count}; par is ${level.par}.`
      : `${count}: the fewest possible.`;
  style.animationDelay = `${delayMs}ms`;
  style.pointerEvents = "none";
  clearTimeout(strayTapTimer);
  strayTapTimer = window.setTimeout(() => (style.pointerEvents = ""), delayMs + STRAY_TAP_MS);
  part("next").focus({ preventScroll: true });
};
