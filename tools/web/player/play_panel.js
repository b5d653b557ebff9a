// The words and buttons round the board.

/** @import { Level } from "#player/types.js" */
/** @import { Course } from "#player/course.js" */
/** @import { Attempt } from "#player/attempt.js" */
/** @import { Replay } from "#player/replay.js" */
import { actionButtons } from "#player/controls.js";
import { dayText } from "#player/dates.js";
import { describePosition } from "#player/describe.js";
import { byId, counted, element, part } from "#player/dom.js";
import { gameOf } from "#player/games.js";
import { bandOf } from "#player/playtest.js";
import { starsText } from "#player/progress.js";
import { share } from "#player/share.js";
import { worded } from "#player/theme.js";
import { portrait } from "#player/thumbnails.js";

/** @typedef {{moves: number, hintedMoves: number, stars: number, isFirst: boolean, message: string}} Win */

/** For this long after a win, a tap was meant for the arrows that the victory panel has replaced. */
const STRAY_TAP_MS = 400;
let strayTapTimer = 0;

export const focusBoard = () => part("board").focus({ preventScroll: true });

/** @type {(course: Course, index: number, select: (id: number) => void, press: (control: number) => void) => void} */
export const presentLevel = (course, index, select, press) => {
  const { pack } = course;
  const level = pack.levels[index];
  const { author, world, intro, text, date, par, isParProved, scene } = level;
  document.title = `${course.titleOf(index)} · ${pack.title}`;
  part("level-title").textContent = course.titleOf(index);
  const facts = [
    index === course.indexOfToday && "Today",
    date ? level.name && dayText(date) : `${index + 1} of ${pack.levels.length}`,
    world ?? pack.title,
    author && author !== pack.theme.author && `by ${author}`,
  ];
  part("level-place").textContent = facts.filter(Boolean).join(" · ");
  part("level-band").replaceChildren(...bandOf(level));
  part("words").textContent = [intro, text].filter(Boolean).join("\n");
  part("words").scrollTop = 0;
  part("par").textContent = String(par);
  part("par-label").textContent = isParProved ? "par" : "best known";
  part("hint").hidden = !pack.theme.hasHints;
  part("solution").hidden = !pack.theme.hasSolutionButton;

  part("game-actions").replaceChildren(...actionButtons(scene, press));
  const game = gameOf(scene);
  const buttons = game.actors(game.start(scene)).map(({ id, name }, place) => {
    const key = String(place + 1);
    const attributes = { "data-actor": String(id), "aria-label": worded(name), "aria-keyshortcuts": key };
    const button = element("button", attributes, portrait(scene, pack.drawings, id), element("kbd", {}, key));
    button.addEventListener("click", () => select(id));
    return button;
  });
  const label = buttons.length > 1 && game.choice?.label;
  part("actors").replaceChildren();
  if (label)
    part("actors").append(
      element("div", { id: label, role: "group", "aria-label": worded(label) }, ...buttons),
    );
};

/** @type {(attempt: Attempt, replay: Replay | undefined, message: string) => void} */
export const presentAttempt = (attempt, replay, message) => {
  const focused = document.activeElement;
  part("play").dataset.state = replay ? "replaying" : attempt.state;
  part("moves").textContent = String(attempt.moves.length);
  part("message").textContent = worded(message);
  part("board").setAttribute("aria-label", worded(describePosition(attempt)));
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

/** @type {(level: Level, win: Win) => string} */
const describeWin = ({ par, isParProved }, { moves, hintedMoves }) => {
  const count = `${counted(moves, "move")}${hintedMoves > 0 ? `, ${hintedMoves} from hints` : ""}`;
  if (moves < par) return `${count}: a new record! The best known was ${par}.`;
  if (moves > par || hintedMoves > 0) return `${count}; ${isParProved ? "par" : "the best known"} is ${par}.`;
  return `${count}: ${isParProved ? "the fewest possible" : "as few as the best known"}.`;
};

/** @type {(course: Course, index: number, win: Win, delayMs: number) => void} */
export const presentVictory = (course, index, win, delayMs) => {
  const { pack, isDaily } = course;
  const level = pack.levels[index];
  const streak = index === course.indexOfToday && `Streak: ${counted(course.progress.streak, "day")}`;
  part("stars").textContent = starsText(win.stars);
  part("result").textContent = [win.message, describeWin(level, win), streak && `${streak}.`]
    .filter(Boolean)
    .join(" ");
  const { address, label } = course.after(index, win.isFirst);
  Object.assign(byId("next", HTMLAnchorElement), { href: address, textContent: label });
  // Even a level's name can be a hint.
  const place = isDaily ? dayText(level.date ?? "") : `Level ${index + 1}`;
  const facts = [pack.title, place, `${starsText(win.stars)} ${counted(win.moves, "move")}`, streak];
  part("shared").textContent = "";
  part("share").onclick = () => share(facts, part("shared"));

  part("victory").style.animationDelay = `${delayMs}ms`;
  part("play").classList.add("settling");
  clearTimeout(strayTapTimer);
  strayTapTimer = window.setTimeout(() => part("play").classList.remove("settling"), delayMs + STRAY_TAP_MS);
  part("next").focus({ preventScroll: true });
};
