/** @import { Drafts } from "#workbench/drafts.js" */
/** @import { Analysis, Level } from "#workbench/types.js" */
import { counted, element, part } from "#player/dom.js";
import { isSame } from "#workbench/drafts.js";
import { markAnalysis } from "#workbench/overlay.js";
import { LatestQuestion, stopSearch } from "#workbench/server.js";
import { onClick, sentence } from "#workbench/widgets.js";

const SLOW_MS = 500;

/** The server searches one board at a time, so a tab that only follows must not ask. */
const LEFT_TO_OTHER_TAB = { failure: "the level is being edited in another tab" };

/** @type {(level: Level | undefined) => unknown} */
const puzzleOf = (level) => level && [level.board, level.solution, level.par, level.requires];

/**
 * Someone who draws has no use for a tile's letter.
 * @type {(message: string) => string}
 */
const findingText = (message) => sentence(message.replace(/ '.'( or '.')?/, ""));

/**
 * The state of the verdict, its headline, and the line below.
 * @type {(analysis: Analysis) => string[]}
 */
const verdictOf = ({ answer, rating, progress, findings = [], stopped, isSlow, failure }) => {
  if (failure) return ["unknown", "No answer", sentence(failure)];
  if (!answer && stopped) return ["unknown", "Stopped", ""];
  if (!answer) return isSlow ? ["searching", "Searching…", ""] : ["checking", "Checking…", ""];
  const reason = findingText(findings.find(({ severity }) => severity === "error")?.message ?? "");
  if (answer.status === "invalid") return ["invalid", "Not a level yet", reason];
  if (answer.status === "unsolvable") {
    const cause = /cannot be won: (.*)/.exec(reason)?.[1];
    return ["unsolvable", "Unsolvable", `Proved: ${cause ?? "no sequence of moves wins."}`];
  }
  if (answer.status === "solved") {
    const positions = `${rating?.exact ? "" : "Over "}${rating?.states.toLocaleString("en")} positions`;
    return ["solved", `Solvable in ${counted(answer.length, "move")}`, positions];
  }
  const reach = `No win in under ${progress?.bound} moves; ${progress?.states.toLocaleString("en")} positions searched.`;
  if (answer.status === "solvable") {
    const most = `at most ${counted(answer.length, "move")}`;
    if (stopped) return ["unknown", `Stopped; solvable in ${most}`, reach];
    return [stopped === undefined ? "searching" : "solved", `Solvable in ${most}`, reach];
  }
  if (stopped === undefined) return ["searching", "Searching…", reach];
  return ["unknown", stopped ? "Stopped" : "Too large to settle", reach];
};

/** @type {(id: string, items: HTMLElement[]) => void} */
const fillSection = (id, items) => {
  part(id).replaceChildren(...items);
  part(`${id}-section`).hidden = items.length === 0;
};

/** Keeps the verdict, the rating, the findings and the overlays true of the board on show. */
export class AnalysisPanel {
  /** @type {Analysis} */
  known = {};
  /** @type {(() => void)[]} Called whenever `known` changes. */
  listeners = [];
  #drafts;
  #question = new LatestQuestion();

  /** @param {Drafts} drafts */
  constructor(drafts) {
    this.#drafts = drafts;
    onClick("stop-search", () => stopSearch("analysis"));
    onClick("search-again", () => this.#analyse());
    addEventListener("focus", () => this.known === LEFT_TO_OTHER_TAB && this.#analyse());
    drafts.listen((before) => {
      if (isSame(puzzleOf(before?.level), puzzleOf(drafts.level))) return;
      if (!drafts.isFromElsewhere) return this.#analyse();
      this.#question.drop();
      this.#present(LEFT_TO_OTHER_TAB);
    });
  }

  async #analyse() {
    /** @type {(news: Analysis | undefined) => void} */
    const learn = (news) => news && this.#present({ ...this.known, ...news });
    this.#present({});
    const slow = setTimeout(() => this.known.answer || learn({ isSlow: true }), SLOW_MS);
    const end = await this.#question
      .ask("analyse", this.#drafts.level, learn)
      .catch(({ message }) => ({ failure: message }));
    clearTimeout(slow);
    learn(end);
  }

  /** @param {Analysis} analysis */
  #present(analysis) {
    const before = this.known;
    this.known = analysis;
    const [state, headline, detail] = verdictOf(analysis);
    const rating = !analysis.failure && analysis.answer?.moves.length ? analysis.rating : undefined;
    part("verdict").dataset.state = state;
    part("verdict").dataset.settled = String(analysis.stopped !== undefined);
    part("verdict").dataset.band = rating?.band ?? "";
    part("headline").textContent = headline;
    part("detail").textContent = detail;
    part("stop-search").hidden = state !== "searching";
    part("mend").hidden = state !== "unsolvable";
    part("search-again").hidden = state !== "unknown";
    part("rating").hidden = !rating?.band;
    part("band").textContent = `${rating?.band}${rating?.exact ? "" : ", an estimate"}`;
    part("difficulty").textContent = rating?.difficulty?.toFixed(1) ?? "";
    part("needle").style.left = `${rating?.difficulty}%`;

    markAnalysis(this.#drafts.board, analysis, before);
    for (const listener of this.listeners) listener();
    fillSection(
      "findings",
      (analysis.findings ?? []).map(({ severity, code, message }) =>
        element("li", { class: severity, "data-code": code }, findingText(message)),
      ),
    );
    if (analysis.rating === before.rating && analysis.answer === before.answer) return;
    fillSection("tags", rating?.tags.map((tag) => element("li", {}, tag)) ?? []);
    fillSection(
      "factors",
      (rating?.factors ?? []).map(({ name, points, finding }) =>
        element(
          "li",
          {},
          element("strong", {}, name.replaceAll(/[-_]/g, " ")),
          element("span", { class: "points" }, `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(1)}`),
          element("span", { class: "quiet" }, finding),
        ),
      ),
    );
  }
}
