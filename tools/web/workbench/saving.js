/** @import { Drafts } from "#workbench/drafts.js" */
/** @import { Draft, FileEntry, Level, LevelFile, Session } from "#workbench/types.js" */
import { byId, element, part } from "#player/dom.js";
import { changedCells } from "#workbench/boards.js";
import { draftOf, isSame, isUnsaved, untitled } from "#workbench/drafts.js";
import { ask, stopSearch } from "#workbench/server.js";
import { button, choose, framed, onClick, showDialog, toast } from "#workbench/widgets.js";

const MOST_LISTED = 2000;

/** @type {(entry: FileEntry) => string} */
const entryTitle = ({ line, level }) => level?.name || `Level at line ${line}`;

/**
 * The file may list the pieces in another order.
 * @type {(a: Level, b: Level) => boolean}
 */
const isSameLevel = (a, b) =>
  isSame({ ...a, board: [a.board.rows, a.board.cols] }, { ...b, board: [b.board.rows, b.board.cols] }) &&
  changedCells(a.board, b.board).length === 0;

/** Opens levels, and saves the draft to the file or the database. */
export class Saving {
  /** How often a level was stored in the database. */
  stores = 0;
  #session;
  #drafts;
  #isSaving = false;

  /**
   * @param {Session} session
   * @param {Drafts} drafts
   */
  constructor(session, drafts) {
    this.#session = session;
    this.#drafts = drafts;
    onClick("new", () => this.showNew());
    onClick("open", () => this.showOpen());
    onClick("save", () => this.save());
    onClick("store", () => this.store());
    onClick("stop-storing", () => stopSearch("database"));
    onClick("copy", () => this.copy());
    onClick("read-pasted", () => this.paste(byId("pasted", HTMLTextAreaElement).value));
    part("store").hidden = !session.file;
    part("save").title = `Save to ${session.file || session.database} (Ctrl+S)`;
    part("store").title = `Rate it and store it in ${session.database}`;
    part("games").append(
      ...session.games.map(({ name, title, blank, rules }) =>
        button(
          { class: "card", "data-game": name },
          () => this.open(untitled(blank)),
          framed(rules.at(-1)?.picture),
          title,
        ),
      ),
    );
    drafts.listen(() => {
      const file = session.file.split("/").at(-1) ?? "";
      const where = drafts.current.place ? file : "";
      part("saved").textContent = [where, isUnsaved(drafts.current) ? "Unsaved changes" : ""]
        .filter(Boolean)
        .join(" · ");
      document.title = `${drafts.level.name || file || "Untitled"} · levelsmith`;
    });
  }

  showNew() {
    showDialog("new-dialog");
  }

  async showOpen() {
    part("open-problem").textContent = "";
    /** @type {LevelFile | undefined} */
    const file = this.#session.file ? await ask("read-file") : undefined;
    this.#list("In the file", file?.entries ?? [], file?.version);
    showDialog("open-dialog");
  }

  /**
   * Resolves with whether it was opened.
   * @param {Level} level
   * @param {Draft["place"]} place
   */
  async open(level, place = null) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (isUnsaved(this.#drafts.current)) {
      const choices = { save: "Save first", discard: "Discard them" };
      const answer = await choose(
        "Unsaved changes",
        "The level on the board has changes that are not saved.",
        choices,
      );
      if (answer === "save") await this.save();
      if (answer !== "discard" && isUnsaved(this.#drafts.current)) return false;
    }
    this.#drafts.change(draftOf(level, place));
    location.hash = "draw";
    part("board").focus();
    return true;
  }

  /** @param {string} text In any format that levelsmith reads. */
  async paste(text) {
    /** @type {FileEntry[]} */
    const entries = await ask("read-text", { text });
    const [{ level, line, problem }] = entries;
    if (entries.length === 1 && level) return this.open(level);
    this.#list("In the pasted text", entries.length > 1 ? entries : []);
    part("open-problem").textContent = entries.length > 1 ? "" : `Line ${line}: ${problem}`;
    byId("pasted", HTMLTextAreaElement).value = text;
    if (!byId("open-dialog", HTMLDialogElement).open) showDialog("open-dialog");
  }

  async copy() {
    await navigator.clipboard.writeText(await ask("write-text", this.#drafts.level));
    toast("Copied as a level file");
  }

  async save() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    await (this.#session.file ? this.#saveFile() : this.store()).finally(() => (this.#isSaving = false));
  }

  async store() {
    const draft = this.#drafts.current;
    const slow = setTimeout(() => (part("stop-storing").hidden = false), 500);
    const { id, isNew, isWhole } = await ask("store", { level: draft.level }).finally(() => {
      clearTimeout(slow);
      part("stop-storing").hidden = true;
    });
    this.stores++;
    const where = `${this.#session.database} as ${id.slice(0, 8)}`;
    if (!isWhole) {
      throw new Error(
        `This board is in ${where}, and keeps its own author, par and intended solution. To keep yours, use “Copy as text” in Details`,
      );
    }
    if (!this.#session.file) this.#drafts.noteSaved(draft, null);
    toast(`${isNew ? "Stored" : "Updated"} in ${where}`);
  }

  async #saveFile() {
    const draft = this.#drafts.current;
    let place = draft.place;
    for (;;) {
      /** @type {{saved: boolean, file: LevelFile}} */
      const { saved, file } = await ask("save-file", { level: draft.level, index: 0, ...place });
      if (saved) {
        this.#drafts.noteSaved(draft, { index: place?.index ?? 0, version: file.version });
        return toast(`Saved to ${this.#session.file}`);
      }
      const index = draft.place ? await this.#settleConflict(draft, file) : file.entries.length;
      if (index < 0) return;
      place = { index, version: file.version };
    }
  }

  /**
   * Resolves with the place in the changed file to write to, or with -1.
   * @param {Draft} draft
   * @param {LevelFile} file
   */
  async #settleConflict({ saved, place }, { entries, version }) {
    const unchanged = entries.findIndex(({ level }) => level && isSameLevel(level, saved));
    const index = unchanged >= 0 ? unchanged : (place?.index ?? 0);
    const theirs = entries[index]?.level;
    const what = unchanged >= 0 ? "but not in this level" : "in this level too";
    const answer = await choose(
      "The file has changed on disk",
      `${this.#session.file} was changed since you opened it, ${what}. Its other changes are kept whatever you choose.`,
      {
        ...(unchanged >= 0 ? { replace: "Save mine" } : {}),
        add: "Add mine as another level",
        ...(theirs && unchanged < 0
          ? { replace: `Replace “${entryTitle(entries[index])}”`, load: "Load it from disk" }
          : {}),
      },
    );
    if (answer === "load" && theirs) this.#drafts.change(draftOf(theirs, { index, version }));
    return { replace: index, add: entries.length }[answer] ?? -1;
  }

  /**
   * @param {string} heading
   * @param {FileEntry[]} entries
   * @param {string} [version] Of the file that they are in.
   */
  #list(heading, entries, version) {
    part("entries-title").textContent = heading;
    part("entries-section").hidden = entries.length === 0;
    const items = entries.slice(0, MOST_LISTED).map((entry, index) => {
      const { level, problem = "" } = entry;
      const about = level ? `${level.board.game}, ${level.board.rows}x${level.board.cols}` : problem;
      const open = () => level && this.open(level, version ? { index, version } : null);
      const item = button(
        {},
        open,
        element("bdi", {}, entryTitle(entry)),
        element("span", { class: "quiet" }, about),
      );
      item.disabled = !level;
      return element("li", {}, item);
    });
    part("entries").replaceChildren(...items);
  }
}
