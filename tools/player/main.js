/** @import { Pack } from "./types.js" */
import { byId, element, part } from "./dom.js";
import { listenToPlayer } from "./input.js";
import { thumbnail } from "./painter.js";
import { Picker } from "./picker.js";
import { PlayView } from "./play_view.js";
import { playtestCsv } from "./playtest_csv.js";
import { Progress } from "./progress.js";
import { Stage } from "./stage.js";

/** @type {(pack: Pack, games: string[]) => void} */
const showRules = (pack, games) => {
  const sections = games.flatMap((game) => [
    element("h3", {}, pack.games[game].title),
    ...pack.games[game].lessons.map(({ scene, text }) =>
      element("div", { class: "lesson" }, thumbnail(scene, pack.drawings), element("p", {}, text)),
    ),
  ]);
  part("lessons").replaceChildren(...sections);
  part("about-birds").hidden = games.every((game) => game === "laser-maze");
  part("about-lasers").hidden = !games.includes("laser-maze");
  part("about-hints").hidden = !pack.levels[0].solution;
  byId("rules", HTMLDialogElement).showModal();
};

/** @type {(pack: Pack, progress: Progress) => void} */
const downloadPlaytest = (pack, progress) => {
  // The byte-order mark makes spreadsheets read names in any script.
  const file = new Blob(["\ufeff", playtestCsv(pack.levels, progress)], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: `playtest-${progress.player}.csv` }).click();
};

/** @type {(pack: Pack) => void} */
const startPlayer = (pack) => {
  const progress = new Progress(pack);
  const picker = new Picker(pack, progress);
  const stage = new Stage(byId("board", HTMLCanvasElement), part("room"), pack.drawings);
  /** @type {PlayView | undefined} */
  let view;
  const levelIndex = () => Number(location.hash.slice(1)) - 1;

  const route = () => {
    view?.close();
    const isLevel = levelIndex() in pack.levels;
    part("picker").hidden = isLevel;
    part("play").hidden = !isLevel;
    view = isLevel ? new PlayView(pack, levelIndex(), progress, stage) : undefined;
    if (!isLevel) picker.refresh();
  };
  addEventListener("hashchange", route);
  addEventListener("pagehide", () => view?.countTime());
  document.addEventListener("visibilitychange", () => view?.countTime());
  listenToPlayer(() => view);

  part("pack-rules").addEventListener("click", () => showRules(pack, Object.keys(pack.games)));
  part("level-rules").addEventListener("click", () =>
    showRules(pack, [pack.levels[levelIndex()].scene.game]),
  );
  part("rules").addEventListener("close", () => view && part("board").focus());
  part("export").addEventListener("click", () => downloadPlaytest(pack, progress));
  part("reset").addEventListener("click", () => {
    if (!confirm("Forget all progress and playtest records of this pack?")) return;
    progress.reset();
    picker.refresh();
  });
  route();
};

startPlayer(JSON.parse(byId("pack", HTMLScriptElement).text));
