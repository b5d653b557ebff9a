/** @import { Pack } from "#player/types.js" */
import { BoardView } from "#player/board_view.js";
import { Course } from "#player/course.js";
import { onNewDay } from "#player/dates.js";
import { byId, counted, part } from "#player/dom.js";
import { showEnding } from "#player/ending.js";
import { creditsOf, showHelp } from "#player/help.js";
import { listenToPlayer } from "#player/input.js";
import { Picker } from "#player/picker.js";
import { focusBoard } from "#player/play_panel.js";
import { PlayView } from "#player/play_view.js";
import { addPlaytestControls } from "#player/playtest.js";
import { Progress } from "#player/progress.js";
import { Sounds } from "#player/sounds.js";
import { applyTheme } from "#player/theme.js";

/** @type {Pack} */
const pack = JSON.parse(byId("pack", HTMLScriptElement).text);
for (const { scene } of [...pack.levels, ...Object.values(pack.games).flatMap(({ examples }) => examples)])
  scene.moduleData = pack.games[scene.game].moduleData;
await applyTheme(pack);
const course = new Course(pack, new Progress(pack));
const picker = new Picker(course);
const sounds = new Sounds(pack.theme.sounds);
const boardView = new BoardView(byId("board", HTMLCanvasElement), part("board-frame"));
const [help, about] = ["rules", "about"].map((id) => byId(id, HTMLDialogElement));
/** @type {PlayView | undefined} */
let view;

const isAtToday = () => course.isDaily && ["", "#today"].includes(location.hash);

/**
 * What the address asks for, or else the list with a word on why not.
 * @returns {{screen: "picker" | "play" | "ending", index?: number, notice?: string}}
 */
const destination = () => {
  const place = location.hash.slice(1);
  const index = isAtToday() ? course.indexOfToday : Number(place) - 1;
  if (index in pack.levels)
    return course.open[index]
      ? { screen: "play", index }
      : { screen: "picker", notice: course.whyLocked(index) };
  if (place === "ending" && (course.isFinished || course.opensAll)) return { screen: "ending" };
  if (isAtToday() || ["", "levels", "ending"].includes(place)) return { screen: "picker" };
  const size = counted(pack.levels.length, "level");
  return { screen: "picker", notice: `There is no level ${place}: this game has ${size}.` };
};

const route = () => {
  view?.noteVisibility();
  for (const dialog of [help, about]) dialog.close();
  const { screen, index, notice = "" } = destination();
  part("missing").textContent = notice;
  part("missing").hidden = !notice;
  part("new-day").hidden = true;
  if (screen !== "picker") picker.noteLeaving(index);
  for (const id of ["picker", "play", "ending"]) part(id).hidden = id !== screen;
  document.body.dataset.screen = screen;
  view = index === undefined ? undefined : new PlayView(course, index, boardView, sounds);
  if (screen === "picker") picker.show();
  if (screen === "ending") {
    showEnding(course);
    sounds.play("ending");
  }
  if (notice) scrollTo(0, 0);
};

/** Nobody is taken out of a puzzle that they have begun. */
const greetNewDay = () => {
  if (view && (!isAtToday() || view.attempt.moves.length > 0))
    part("new-day").hidden = course.indexOfToday < 0;
  else if (part("ending").hidden) route();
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
  listenToPlayer(() => view, sounds);
  if (course.isDaily) onNewDay(greetNewDay);
  if (pack.isPlaytest) addPlaytestControls(course, () => picker.refresh());

  part("pack-rules").addEventListener("click", () => showHelp(pack, Object.keys(pack.games)));
  part("level-rules").addEventListener("click", () => view && showHelp(pack, [view.attempt.board.game]));
  // The close event can come after the player's next action, and would then undo it.
  new MutationObserver(() => {
    view?.noteVisibility();
    if (view && !help.open) focusBoard();
  }).observe(help, { attributeFilter: ["open"] });
  part("credits").append(...creditsOf(pack));
  part("show-credits").addEventListener("click", () => about.showModal());
  part("dismiss").addEventListener("click", () => (part("unsaved").hidden = true));
  part("to-today").addEventListener("click", () => (isAtToday() ? route() : (location.hash = "today")));
  part("reset").addEventListener("click", () => {
    if (!confirm("Forget all your progress in this game?")) return;
    course.progress.reset();
    about.close();
    picker.refresh();
  });
  route();
};
