/** @import { AnalysisPanel } from "#workbench/analysis.js" */
/** @import { Drafts } from "#workbench/drafts.js" */
/** @import { Draft, Suggestion } from "#workbench/types.js" */
import { byId, element, part } from "#player/dom.js";
import { boardOf, changedCells, drawnCells } from "#workbench/boards.js";
import { isSame } from "#workbench/drafts.js";
import { cellMark, viewBoxOf } from "#workbench/overlay.js";
import { LatestQuestion, stopSearch } from "#workbench/server.js";
import { button, facts, framed, onClick, sentence, shape } from "#workbench/widgets.js";

const MOST_SHOWN = 6;
const GOALS = ["harder", "easier", "solvable", "no-shortcut", "fill"];
const INVITATION =
  "Ask, and the solver tries small edits and shows the best. Cells that you lock stay as they are.";

/**
 * @param {{goal: string, locked: number[], pairs: boolean}} request
 * @param {{objection?: string, tried?: number, helpful: number, fallsShort?: boolean, stopped?: boolean}} end
 */
const summaryOf = ({ goal, locked, pairs }, { objection, tried = 0, helpful, fallsShort, stopped }) => {
  if (stopped) return helpful > 0 ? "Stopped. These are the best so far." : "Stopped, with nothing found.";
  // What follows a semicolon is advice for the command line.
  if (objection) return sentence(objection.split(";")[0]);
  if (goal === "fill")
    return helpful > 0 ? "Pick one." : "Nothing was found. Keep fewer cells, or try another band.";
  const edits = `${tried.toLocaleString("en")} ${tried === 1 ? "edit" : "edits"}`;
  const remedy = pairs ? (locked.length > 0 ? " Unlock some cells." : "") : " Try “Two cells”.";
  if (helpful === 0) return `None of ${edits} does it.${remedy}`;
  if (fallsShort) return "No edit closes the shortcut, but these make it longer.";
  return `${helpful.toLocaleString("en")} of ${edits} would do. Pick one.`;
};

/** Asks for other boards, and shows the best as they come. */
export class SuggestionPanel {
  #drafts;
  #analysis;
  #question = new LatestQuestion();
  /** @type {{suggestion: Suggestion, item: HTMLButtonElement}[]} */
  #shown = [];
  /** @type {Draft} What they are suggestions for. */
  #asked;

  /**
   * @param {Drafts} drafts
   * @param {AnalysisPanel} analysis
   */
  constructor(drafts, analysis) {
    this.#drafts = drafts;
    this.#analysis = analysis;
    this.#asked = drafts.current;
    for (const goal of GOALS) onClick(`ask-${goal}`, () => this.#ask(goal));
    onClick("mend", () => {
      part("tab-ask").click();
      return this.#ask("solvable");
    });
    onClick("stop-asking", () => stopSearch("suggestions"));
    analysis.listeners.push(() => this.#enableGoals());
    drafts.listen(() => {
      // They stay while one is tried, so that another can be.
      const boards = [
        this.#asked.level.board,
        ...this.#shown.map(({ suggestion }) => boardOf(suggestion.picture.scene)),
      ];
      const index = boards.findIndex((board) => isSame(board, drafts.board));
      this.#shown.forEach(({ item, suggestion }, place) => {
        item.setAttribute("aria-pressed", String(place + 1 === index));
        if (index >= 0) this.#respectLocks(item, suggestion);
      });
      if (index < 0) this.#clear(INVITATION);
    });
    this.#clear(INVITATION);
    this.#enableGoals();
  }

  #enableGoals() {
    const { answer, findings = [] } = this.#analysis.known;
    const isWon = answer?.status === "solved";
    const isApt = [
      isWon,
      isWon,
      answer?.status === "unsolvable",
      findings.some(({ code }) => code === "shortcut"),
      true,
    ];
    GOALS.forEach((goal, index) => (byId(`ask-${goal}`, HTMLButtonElement).disabled = !isApt[index]));
  }

  /**
   * The search knew only of the locks that there were then.
   * @param {HTMLButtonElement} item
   * @param {Suggestion} suggestion
   */
  #respectLocks(item, { picture }) {
    const { board, current } = this.#drafts;
    const newLocks = current.locked.filter((cell) => !this.#asked.locked.includes(cell));
    item.disabled =
      newLocks.length > 0 && changedCells(board, picture.scene).some((it) => newLocks.includes(it));
    item.title = item.disabled ? "It would change a locked cell" : "";
  }

  /** @param {string} message */
  #clear(message) {
    this.#question.drop();
    this.#shown = [];
    part("suggestions").replaceChildren();
    part("asking").hidden = true;
    part("ask-status").textContent = message;
  }

  /** @param {string} goal */
  async #ask(goal) {
    const { game, board, current } = this.#drafts;
    const keepsAll = goal === "fill" && current.locked.length === 0;
    this.#asked = current;
    this.#clear(keepsAll ? "Nothing is locked, so all that you drew stays." : "Trying edits…");
    const bar = byId("ask-progress", HTMLProgressElement);
    bar.removeAttribute("value");
    part("asking").hidden = false;
    const request = {
      goal,
      level: current.level,
      locked: keepsAll ? drawnCells(game, board) : current.locked,
      pairs: byId("ask-pairs", HTMLInputElement).checked,
      band: byId("ask-band", HTMLSelectElement).selectedIndex,
      seed: Date.now() % 1e9,
    };
    /** @type {(news: {suggestion?: Suggestion, tried: number, planned: number}) => void} */
    const hear = ({ suggestion, tried, planned }) =>
      suggestion ? this.#add(suggestion) : void (bar.value = tried / planned);
    const end = await this.#question
      .ask(goal === "fill" ? "fill" : "tweak", request, hear)
      .catch(({ message }) => ({ objection: message }));
    if (!end) return;
    part("asking").hidden = true;
    part("ask-status").textContent = summaryOf(request, end);
  }

  /** @param {Suggestion} suggestion */
  #add(suggestion) {
    if (this.#shown.some((it) => it.suggestion.id === suggestion.id)) return;
    const { scene } = suggestion.picture;
    const changes = changedCells(this.#asked.level.board, scene);
    const picture = framed(suggestion.picture);
    const marks = changes.length > 2 ? [] : changes.map((cell) => cellMark(scene, cell, "changed", -0.05));
    picture.append(shape("svg", { viewBox: viewBoxOf(scene.bounds) }, ...marks));
    const take = () => this.#drafts.changeLevel({ board: boardOf(scene) });
    const item = button({ class: "card", "aria-pressed": "false" }, take, picture, facts(suggestion));
    this.#respectLocks(item, suggestion);
    const [first, second] = suggestion.merit;
    const place = this.#shown.filter(
      ({ suggestion: { merit } }) => (merit[0] - first || merit[1] - second) >= 0,
    ).length;
    part("suggestions").insertBefore(element("li", {}, item), part("suggestions").children[place] ?? null);
    this.#shown.splice(place, 0, { suggestion, item });
    for (const dropped of this.#shown.splice(MOST_SHOWN)) dropped.item.parentElement?.remove();
  }
}
