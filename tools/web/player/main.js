/** @import { Pack } from "#player/types.js" */
import { indexOfToday } from "#player/dates.js";
import { byId, counted, element, part } from "#player/dom.js";
import { games } from "#player/games.js";
import { listenToPlayer } from "#player/input.js";
import { Picker } from "#player/picker.js";
import { focusBoard } from "#player/play_panel.js";
import { PlayView } from "#player/play_view.js";
import { playtestCsv } from "#player/playtest_csv.js";
import { Progress } from "#player/progress.js";
import { BoardView } from "#player/board_view.js";
import { thumbnail } from "#player/thumbnails.js";

/** @type {Pack} */
const pack = JSON.parse(byId("pack", HTMLScriptElement).text);
for (const { scene } of [...pack.levels, ...Object.values(pack.games).flatMap(({ examples }) => examples)])
  scene.moduleData = pack.games[scene.game].moduleData;
const progress = new Progress(pack);
const picker = new Picker(pack, progress);
const boardView = new BoardView(byId("board", HTMLCanvasElement), part("board-frame"));
const help = byId("rules", HTMLDialogElement);
/** @type {PlayView | undefined} */
let view;

/** @param {string[]} names */
const showHelp = (names) => {
  /** For a game that brings no examples. @type {(name: string) => HTMLElement[]} */
  const aimOf = (name) => {
    const scene = pack.levels.find((level) => level.scene.game === name)?.scene;
    return scene && games[name] && pack.games[name].examples.length === 0
      ? [element("p", {}, games[name].aim(scene))]
      : [];
  };
  const sections = names.flatMap((name) => [
    element("h3", {}, pack.games[name].title),
    ...aimOf(name),
    ...pack.games[name].examples.map(({ scene, text }) =>
      element("div", { class: "example" }, thumbnail(scene, pack.drawings), element("p", {}, text)),
    ),
  ]);
  part("examples").replaceChildren(...sections);
  part("about-games").textContent = [...new Set(names.map((name) => games[name]?.help))].join(" ");
  part("about-actions").hidden = !pack.levels.some(
    ({ scene }) => scene.actions && names.includes(scene.game),
  );
  part("about-hints").hidden = !pack.levels[0].solution;
  help.showModal();
};

const downloadPlaytest = () => {
  const csv = playtestCsv(pack, progress);
  part("exported").textContent = csv ? "" : "There is nothing to export yet: no level has been played.";
  if (!csv) return;
  // The byte-order mark makes spreadsheets read names in any script.
  const file = new Blob(["\ufeff", csv], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: `playtest-${progress.player}.csv` }).click();
};

const route = () => {
  view?.noteVisibility();
  help.close();
  const place = location.hash.slice(1);
  const index = Number(place) - 1;
  const isLevel = index in pack.levels;
  const size = counted(pack.levels.length, "level");
  part("missing").textContent = `There is no level ${place}: this pack has ${size}.`;
  part("missing").hidden = isLevel || place === "" || place === "levels";
  part("exported").textContent = "";
  if (isLevel) picker.hide(index);
  part("play").hidden = !isLevel;
  view = isLevel ? new PlayView(pack, index, progress, boardView) : undefined;
  if (!isLevel) picker.show();
  if (!part("missing").hidden) scrollTo(0, 0);
};

/** @param {string | null} key */
const catchUp = (key) => (view ? view.catchUp(key) : picker.refresh());

/** To be called once `games` is filled. */
export const start = () => {
  addEventListener("hashchange", route);
  addEventListener("storage", ({ key }) => catchUp(key));
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp(null));
  addEventListener("pagehide", () => view?.noteVisibility());
  document.addEventListener("visibilitychange", () => view?.noteVisibility());
  listenToPlayer(() => view);

  part("pack-rules").addEventListener("click", () => showHelp(Object.keys(pack.games)));
  part("level-rules").addEventListener("click", () => view && showHelp([view.attempt.board.game]));
  // The close event can come after the player's next action, and would then undo it.
  new MutationObserver(() => {
    view?.noteVisibility();
    if (view && !help.open) focusBoard();
  }).observe(help, { attributeFilter: ["open"] });
  part("dismiss").addEventListener("click", () => (part("unsaved").hidden = true));
  part("export").addEventListener("click", downloadPlaytest);
  part("reset").addEventListener("click", () => {
    if (!confirm("Forget all progress and playtest records of this pack?")) return;
    progress.reset();
    picker.refresh();
  });
  const today = indexOfToday(pack.levels);
  if (today >= 0 && location.hash === "") history.replaceState(null, "", `#${today + 1}`);
  route();
};
