// The words and buttons round the board.

/** @import { Level, Pack } from "./types.js" */
/** @import { Attempt } from "./attempt.js" */
import { birdName, describePosition } from "./describe.js";
import { byId, counted, element, part } from "./dom.js";
import { portrait } from "./painter.js";
import { starsFor } from "./progress.js";

/** @type {(pack: Pack, index: number, select: (id: number) => void) => void} */
export const presentLevel = (pack, index, select) => {
  const { title, author, band, par, solution, scene } = pack.levels[index];
  document.title = `${title} · ${pack.title}`;
  part("level-title").textContent = title;
  part("level-place").textContent = `${index + 1} of ${pack.levels.length}${author ? ` · by ${author}` : ""}`;
  part("level-band").textContent = band;
  part("level-band").dataset.band = band;
  part("par").textContent = String(par);
  part("hint").hidden = part("solution").hidden = !solution;
  const isLast = index + 1 === pack.levels.length;
  byId("next", HTMLAnchorElement).hash = isLast ? "levels" : String(index + 2);
  part("next").textContent = isLast ? "All levels" : "Next level";

  const birds = scene.pieces.filter(({ kind }) => kind === "bird");
  const buttons = birds.map(({ id }, place) => {
    const attributes = {
      "data-bird": String(id),
      "aria-label": birdName(id),
      "aria-keyshortcuts": String(place + 1),
    };
    const button = element(
      "button",
      attributes,
      portrait(scene, pack.drawings, id),
      element("kbd", {}, String(place + 1)),
    );
    button.addEventListener("click", () => select(id));
    return button;
  });
  part("birds").replaceChildren(...(birds.length > 1 ? buttons : []));
};

/** @type {(attempt: Attempt, replaying: boolean, message: string) => void} */
export const presentAttempt = (attempt, replaying, message) => {
  part("play").dataset.state = replaying ? "replaying" : attempt.state;
  part("moves").textContent = String(attempt.moves.length);
  part("message").textContent = message;
  part("board").setAttribute("aria-label", describePosition(attempt.board, attempt.position));
  part("solution").setAttribute("aria-pressed", String(replaying));
  part("victory").hidden = replaying || attempt.state !== "won";
  for (const button of part("birds").querySelectorAll("button")) {
    const bird = Number(button.dataset.bird);
    button.disabled = !attempt.actors.some(({ id }) => id === bird);
    button.setAttribute("aria-pressed", String(bird === attempt.selected && !button.disabled));
  }
};

/** @type {(level: Level, moves: number, delayMs: number) => void} */
export const presentVictory = (level, moves, delayMs) => {
  part("stars").textContent = starsFor(level, moves);
  part("verdict").textContent =
    moves <= level.par
      ? `${counted(moves, "move")}: the fewest possible.`
      : `${moves} moves; par is ${level.par}.`;
  part("victory").style.animationDelay = `${delayMs}ms`;
  part("next").focus({ preventScroll: true });
};
