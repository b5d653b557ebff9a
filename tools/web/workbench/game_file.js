// Follows a file that brings its own game, while the designer changes that in an editor.

/** @import { Saving } from "#workbench/saving.js" */
/** @import { GameFile, Session } from "#workbench/types.js" */
import { counted, element, part } from "#player/dom.js";
import { ask } from "#workbench/server.js";
import { button } from "#workbench/widgets.js";

/** @typedef {{status: string, length: number}} Verdict */

const WATCH_MS = 1000;

/** @type {(verdict: Verdict) => string} */
const verdictText = ({ status, length }) =>
  ({
    solved: counted(length, "move"),
    solvable: "solvable",
    unsolvable: "unsolvable",
    invalid: "not a level",
  })[status] ?? "too large to settle";

/** @param {Saving} saving */
const compareRules = async (saving) => {
  const counts = { same: 0, open: 0 };
  /** @type {(news: {index: number, before: Verdict, after: Verdict}) => void} */
  const hear = ({ index, before, after }) => {
    const [was, is] = [before, after].map(verdictText);
    if (was === is)
      return void counts[["solved", "unsolvable", "invalid"].includes(after.status) ? "same" : "open"]++;
    const isBroken = ["unsolvable", "invalid"].includes(after.status);
    const words = [element("strong", {}, `Level ${index + 1}`), element("span", {}, `${was} → ${is}`)];
    part("changes").append(
      element(
        "li",
        {},
        button({ class: isBroken ? "broken" : "" }, () => saving.openPlace(index), ...words),
      ),
    );
  };
  part("changes-section").hidden = false;
  part("changes-status").textContent = "Solving the file's levels…";
  const { stopped } = await ask("compare-rules", {}, { hear });
  part("changes-status").textContent = [
    `${counted(counts.same, "level")} as before.`,
    counts.open > 0 ? ` ${counts.open} too large to settle.` : "",
    stopped ? " The check was stopped; a reload repeats it." : "",
  ].join("");
};

/**
 * A changed game gets a fresh page, to which the draft comes back from the storage.
 * @type {(session: Session, saving: Saving) => void}
 */
export const followGameFile = ({ file, gameFile }, saving) => {
  /** @param {GameFile} now */
  const follow = ({ stamp, problem }) => {
    const advice = gameFile.game ? " The last rules that could be read still apply here." : "";
    part("file-problem").textContent = `${file} cannot be read: ${problem}.${advice}`;
    part("file-problem").hidden = !problem;
    const isFree = !part("draw").hidden && !document.querySelector("dialog[open]") && part("unsaved").hidden;
    if (stamp !== gameFile.stamp && isFree) return location.reload();
    // A server that has stopped does not come back at this address.
    setTimeout(() => ask("watch-file").then(follow, () => {}), WATCH_MS);
  };
  if (gameFile.game || gameFile.problem) follow(gameFile);
  if (gameFile.hasNewRules) compareRules(saving);
};
