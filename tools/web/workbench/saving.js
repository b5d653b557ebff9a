/** @import { Drafts } from "#workbench/drafts.js" */
/** @import { Draft, FileEntry, Level, LevelFile, Session } from "#workbench/types.js" */
import { byId, element, part } from "#player/dom.js";
import { draftOf, isChanged, isSame, isUnsaved, untitled } from "#workbench/drafts.js";
import { fileDraft, isSameLevel, reopened, storedDraft, unchangedIndex } from "#workbench/origins.js";
import { ask, stopSearch } from "#workbench/server.js";
import { button, choose, framed, onClick, showDialog, toast } from "#workbench/widgets.js";

const MOST_LISTED = 2000;

/** @type {(entry: FileEntry) => string} */
const entryTitle = ({ line, level }) => level?.name || `Level at line ${line}`;

/** Opens levels, and saves the draft to the file or the database. */
export class Saving {
  /** How often a level was stored in the database. */
  stores = 0;
  /** @type {(ids: {from: string, id: string}) => void} Told of each; `from` is the id that it had, if any. */
  onStored = () => {};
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
      ...session.games.map(({ name, title, blank, rules, tools }) =>
        button(
          { class: "card", "data-game": name },
          () => this.#open(() => draftOf(untitled(blank))),
          framed(rules.at(-1)?.picture ?? tools.at(-1)?.icon),
          title,
        ),
      ),
    );
    drafts.listen(() => {
      const file = session.file.split("/").at(-1) ?? "";
      const { place } = drafts.current;
      const where = place && (session.gameFile.game ? `${file}, level ${place.index + 1}` : file);
      part("saved").textContent = [where, isUnsaved(drafts.current) ? "Unsaved changes" : ""]
        .filter(Boolean)
        .join(" · ");
      document.title = `${drafts.level.name || file || "Untitled"} · levelsmith`;
    });
  }

  showNew() {
    const own = this.#session.games.find(({ name }) => name === this.#session.gameFile.game);
    return own ? this.#open(() => draftOf(untitled(own.blank))) : showDialog("new-dialog");
  }

  async showOpen() {
    part("open-problem").textContent = "";
    /** @type {LevelFile | undefined} */
    const file = this.#session.file ? await ask("read-file") : undefined;
    this.#list("In the file", file?.entries ?? [], (index) => file && this.#openFromFile(file, index));
    showDialog("open-dialog");
  }

  /**
   * Opens a level that is in neither the file nor the database.
   * @param {Level} level
   * @param {string} from The id under which a pack holds it, if any.
   */
  open(level, from = "") {
    return this.#open(() => draftOf(level, { isSavedNowhere: true, from }));
  }

  /** @param {string} id */
  openStored(id) {
    return this.#open(() => storedDraft(id));
  }

  /** Catches up with what others have done to a level that has no changes of its own. */
  async refresh() {
    const draft = this.#drafts.current;
    if (isUnsaved(draft) || this.#session.gameFile.problem || !(draft.place || draft.stored)) return;
    const newer = await reopened(draft);
    if (draft !== this.#drafts.current) return;
    if (newer && !isSameLevel(newer.level, draft.level)) return this.#drafts.refresh(newer);
    if (newer && isSame(newer.place, draft.place)) return;
    const news = newer ? { place: newer.place } : { place: null, isSavedNowhere: true };
    this.#drafts.noteSaved((it) => (it.opening === draft.opening ? { ...it, ...news } : it));
  }

  /** @param {number} index */
  openPlace(index) {
    return this.#open(async () => fileDraft(await ask("read-file"), index));
  }

  /** @param {LevelFile} file @param {number} index */
  #openFromFile(file, index) {
    return this.#open(async (wasSaved) => fileDraft(wasSaved ? await ask("read-file") : file, index));
  }

  /**
   * Resolves with whether it was opened.
   * @param {(wasSaved: boolean) => Draft | undefined | Promise<Draft | undefined>} read Is called after any save,
   *   which may change the very level to be opened.
   */
  async #open(read) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const choices = { save: "Save first", discard: "Discard them" };
    const answer = isChanged(this.#drafts.current)
      ? await choose("Unsaved changes", "The level on the board has changes that are not saved.", choices)
      : "discard";
    if (answer === "save") await this.save();
    if (answer !== "discard" && isChanged(this.#drafts.current)) return false;
    const draft = await read(answer === "save");
    if (!draft) throw new Error("that level is no longer there, or is too large to draw");
    // The text or the database may have brought a game.
    if (!this.#session.games.some(({ name }) => name === draft.level.board.game))
      this.#session.games = await ask("games");
    this.#drafts.change(draft);
    location.hash = "draw";
    part("board").focus();
    return true;
  }

  /** @param {string} text In any format that levelsmith reads. */
  async paste(text) {
    /** @type {FileEntry[]} */
    const entries = await ask("read-text", { text });
    const [{ level, line, problem }] = entries;
    /** @type {(pasted: Level | undefined) => unknown} */
    const open = (pasted) => pasted && this.open(pasted);
    if (entries.length === 1 && level) return open(level);
    this.#list("In the pasted text", entries.length > 1 ? entries : [], (index) =>
      open(entries[index].level),
    );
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
    let answer = await this.#askToStore(draft, "");
    if (answer.conflicts) {
      const winner = await choose(
        "The database has another version",
        `Level ${answer.id.slice(0, 8)} of ${this.#session.database} differs from yours in its ${answer.conflicts.join(", ")}. Your other changes are saved with either.`,
        { mine: "Replace it with mine", stored: "Keep what is stored" },
      );
      if (!winner) return;
      answer = await this.#askToStore(draft, winner);
    }
    const { id, isNew, level } = answer;
    this.stores++;
    this.#noteStored(draft, id, level);
    toast(`${isNew ? "Stored" : "Updated"} in ${this.#session.database} as ${id.slice(0, 8)}`);
    this.onStored({ from: draft.stored?.id ?? draft.from ?? "", id });
  }

  /**
   * @param {Draft} draft
   * @param {string} winner Of a part that both have changed; empty to be told of those.
   * @returns {Promise<{id: string, isNew: boolean, level: Level, conflicts?: string[]}>}
   */
  #askToStore({ level, stored }, winner) {
    const slow = setTimeout(() => (part("stop-storing").hidden = false), 500);
    return ask("save-stored", { level, stored, winner }).finally(() => {
      clearTimeout(slow);
      part("stop-storing").hidden = true;
    });
  }

  /**
   * @param {Draft} draft
   * @param {string} id
   * @param {Level} merged As the database now has it, with what others have changed.
   */
  #noteStored({ opening, level }, id, merged) {
    // The next save sends only what differs from this.
    const stored = { id, level };
    const { file } = this.#session;
    const saved = file ? {} : { saved: level, isSavedNowhere: false };
    this.#drafts.noteSaved((it) => (it.opening === opening ? { ...it, ...saved, stored } : it));
    const { current } = this.#drafts;
    if (!file && current.opening === opening && !isChanged(current) && !isSameLevel(merged, level))
      this.#drafts.refresh(draftOf(merged, { stored: { id, level: merged }, locked: current.locked }));
  }

  async #saveFile() {
    const draft = this.#drafts.current;
    let place = draft.place;
    for (;;) {
      /** @type {{saved: boolean, file: LevelFile}} */
      const { saved, file } = await ask("save-file", { level: draft.level, index: 0, ...place });
      if (saved) {
        this.#noteWritten(draft, place?.version, { index: place?.index ?? 0, version: file.version });
        return toast(`Saved to ${this.#session.file}`);
      }
      const index = draft.place ? await this.#settleConflict(draft, file) : file.entries.length;
      if (index < 0) return;
      place = { index, version: file.version };
    }
  }

  /**
   * @param {Draft} draft
   * @param {string | undefined} before The version of the file that was written over.
   * @param {{index: number, version: string}} place
   */
  #noteWritten({ opening, level }, before, place) {
    this.#drafts.noteSaved((it) => {
      if (it.opening === opening)
        return { ...it, saved: level, place, isSavedNowhere: false, strays: undefined };
      if (!it.place || it.place.version !== before || it.place.index === place.index) return it;
      // The file's other levels are as they were, so saving one of them needs no question.
      return { ...it, place: { ...it.place, version: place.version } };
    });
  }

  /**
   * Resolves with the place in the changed file to write to, or with -1.
   * @param {Draft} draft
   * @param {LevelFile} file
   */
  async #settleConflict(draft, file) {
    const { entries } = file;
    const unchanged = unchangedIndex(draft, entries);
    const index = unchanged >= 0 ? unchanged : (draft.place?.index ?? 0);
    const theirs = fileDraft(file, index);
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
    if (answer === "load" && theirs) this.#drafts.change(theirs);
    return { replace: index, add: entries.length }[answer] ?? -1;
  }

  /**
   * @param {string} heading
   * @param {FileEntry[]} entries
   * @param {(index: number) => unknown} open
   */
  #list(heading, entries, open) {
    part("entries-title").textContent = heading;
    part("entries-section").hidden = entries.length === 0;
    const own = this.#session.gameFile.game;
    const items = entries.slice(0, MOST_LISTED).map((entry, index) => {
      const { level, problem = "" } = entry;
      const about = level
        ? `${level.board.game === own ? `level ${index + 1}` : level.board.game}, ${level.board.rows}x${level.board.cols}`
        : problem;
      const item = button(
        {},
        () => open(index),
        element("bdi", {}, entryTitle(entry)),
        element("span", { class: "quiet" }, about),
      );
      item.disabled = !level;
      return element("li", {}, item);
    });
    part("entries").replaceChildren(...items);
  }
}
