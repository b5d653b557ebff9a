/** @import { Analysis, Draft, LevelFile, Session } from "#workbench/types.js" */
import { byId, counted, element, part } from "#player/dom.js";
import { AnalysisPanel } from "#workbench/analysis.js";
import { Arrange } from "#workbench/arrange.js";
import { Browse } from "#workbench/browse.js";
import { Drafts, draftOf, isUnsaved, untitled } from "#workbench/drafts.js";
import { Editor } from "#workbench/editor.js";
import { followGameFile } from "#workbench/game_file.js";
import { listenToKeys } from "#workbench/keys.js";
import { fileDraft, storedDraft } from "#workbench/origins.js";
import { PlayMode } from "#workbench/play_mode.js";
import { Saving } from "#workbench/saving.js";
import { ask } from "#workbench/server.js";
import { SuggestionPanel } from "#workbench/suggestions.js";
import { framed, onClick, showDialog, toast } from "#workbench/widgets.js";

const SCREENS = ["draw", "browse", "arrange"];
const PANELS = ["analysis", "ask", "details"];
const LEGENDS = {
  solution: "The arrows show a shortest solution.",
  mistakes: "Failed plays go wrong on the red cells.",
  idle: "Tiles with a cross do nothing.",
};

/**
 * Undefined when the workbench was started with no level.
 * @type {(session: Session) => Promise<Draft | undefined>}
 */
const firstDraft = async ({ start, startPlace, file }) => {
  if (start) return (await storedDraft()) ?? draftOf(start);
  if (!file) return undefined;
  /** @type {LevelFile} */
  const read = await ask("read-file");
  const { entries } = read;
  if (entries[startPlace - 1]?.level) return fileDraft(read, startPlace - 1);
  const index = entries.findIndex(({ level }) => level);
  const faulty = entries.find(({ problem }) => problem);
  if (startPlace > entries.length) toast(`${file} has only ${counted(entries.length, "level")}`, true);
  else if (faulty)
    toast(`The level at line ${faulty.line} of ${file} cannot be opened: ${faulty.problem}`, true);
  else if (entries.length > 1) toast(`The file has ${entries.length} levels; Open lists them`);
  return fileDraft(read, index);
};

/** @type {(drafts: Drafts, play: PlayMode) => void} */
const connectDetails = (drafts, play) => {
  for (const field of /** @type {const} */ (["name", "author", "text", "notes", "par"])) {
    const input = /** @type {HTMLInputElement} */ (part(`level-${field}`));
    const value = () => (field === "par" ? Number(input.value) : input.value);
    input.addEventListener("input", () => drafts.changeLevel({ [field]: value() }, input));
    drafts.listen(() => value() === drafts.level[field] || (input.value = String(drafts.level[field] || "")));
  }
  onClick("forget-intended", () => drafts.changeLevel({ solution: [] }));
  onClick("play-intended", () => play.start());
  onClick("undo", () => drafts.undo());
  onClick("redo", () => drafts.redo());
  drafts.listen(() => {
    const { length } = drafts.level.solution;
    part("intended").textContent = length ? counted(length, "move") : "None. Win the level to record one.";
    part("forget-intended").hidden = length === 0;
    byId("undo", HTMLButtonElement).disabled = drafts.past.length === 0;
    byId("redo", HTMLButtonElement).disabled = drafts.future.length === 0;
  });
};

/** @type {(layer: string, known: Analysis) => string} */
const whyBare = (layer, { answer, rating, idle, stopped }) => {
  if (stopped === undefined || document.querySelector(`#layer-${layer} > *`)) return "";
  if (!answer?.moves.length) return " None until it is solvable.";
  return (layer === "idle" ? idle : rating?.heat) ? " None here." : " Not known for this level.";
};

/** @type {(editor: Editor, analysis: AnalysisPanel) => void} */
const connectToggles = (editor, analysis) => {
  for (const panel of PANELS) {
    onClick(`tab-${panel}`, () => {
      for (const it of PANELS)
        part(`tab-${it}`).ariaPressed = String(!(part(`panel-${it}`).hidden = it !== panel));
    });
  }
  for (const [layer, legend] of Object.entries(LEGENDS)) {
    const toggle = part(`show-${layer}`);
    const explain = () => editor.advise(legend + whyBare(layer, analysis.known));
    analysis.listeners.push(() => part("advice").textContent?.startsWith(legend) && explain());
    onClick(toggle.id, () => {
      const isOn = part("sheet").classList.toggle(`with-${layer}`);
      toggle.ariaPressed = String(isOn);
      return isOn ? explain() : editor.advise();
    });
  }
};

export const start = async () => {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    toast(event.reason?.message ?? String(event.reason), true);
  });
  onClick("dismiss", () => (part("unsaved").hidden = true));
  const gameFile = await ask("watch-file");
  /** @type {Session} */
  const session = { ...(await ask("session")), gameFile };
  const given = await firstDraft(session);
  const blank = draftOf(
    untitled((session.games.find(({ name }) => name === session.game) ?? session.games[0]).blank),
  );
  const drafts = new Drafts(session, given ?? blank);
  const strays = [...new Set(drafts.current.strays?.pieces.map(({ kind }) => kind))].join(" or ");
  if (strays) toast(`The game no longer has ${strays}. Your draft gets it back if the game does`, true);
  else if (isUnsaved(drafts.current)) toast("Your unsaved draft is back");
  const saving = new Saving(session, drafts);
  await saving.refresh().catch(({ message }) => toast(message, true));

  const editor = new Editor(drafts);
  const analysis = new AnalysisPanel(drafts);
  const play = new PlayMode(drafts, editor);
  const arrange = new Arrange(session, saving);
  const browse = new Browse(session, saving, arrange);
  new SuggestionPanel(drafts, analysis);
  connectDetails(drafts, play);
  connectToggles(editor, analysis);
  listenToKeys(drafts, editor, play, saving);
  onClick("watch", () => {
    const { answer } = analysis.known;
    return answer?.moves.length ? play.start(answer.moves) : toast("There is no solution to watch yet");
  });
  onClick("help", () => {
    const { title, rules } = drafts.game;
    const items = rules.map(({ picture, text }) =>
      element("li", {}, framed(picture), element("p", {}, text)),
    );
    part("rules-title").textContent = title;
    part("rules").replaceChildren(...items);
    showDialog("help-dialog");
  });

  const route = () => {
    const screen = SCREENS.find((name) => location.hash === `#${name}`) ?? "draw";
    for (const name of SCREENS) {
      part(name).hidden = name !== screen;
      part(`to-${name}`).ariaCurrent = name === screen ? "page" : null;
    }
    document.body.dataset.screen = screen;
    byId("new-dialog", HTMLDialogElement).close();
    if (screen === "draw") part("board").focus();
    if (screen === "browse") browse.show(drafts.board.game);
    if (screen === "arrange") arrange.show();
  };
  addEventListener("hashchange", route);
  route();
  followGameFile(session, saving);
  if (drafts.current === blank && !session.game && !gameFile.problem && !part("draw").hidden)
    saving.showNew();
};
