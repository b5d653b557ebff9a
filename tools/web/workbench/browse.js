/** @import { Arrange } from "#workbench/arrange.js" */
/** @import { Saving } from "#workbench/saving.js" */
/** @import { Card, Filter, Session } from "#workbench/types.js" */
import { byId, counted, element, part } from "#player/dom.js";
import { scatterPlot } from "#workbench/plots.js";
import { LatestQuestion, ask, stopSearch } from "#workbench/server.js";
import {
  button,
  facts,
  fieldsOf,
  framed,
  offer,
  onClick,
  sentence,
  showDialog,
  titleOf,
  toast,
} from "#workbench/widgets.js";

const MAIN_FILTERS = ["game", "band", "difficulty", "length", "tag", "kept", "rejected"];

/** @type {(filter: Filter) => HTMLElement} */
const filterField = ({ name, help, isFlag, placeholder, choices }) => {
  const caption = element("span", {}, name.replaceAll("-", " "));
  if (isFlag)
    return element(
      "label",
      { title: help, class: "check" },
      element("input", { name, type: "checkbox", value: "true" }),
      caption,
    );
  const hint = { RANGE: "from..to", ROWSxCOLS: "such as 8x10" }[placeholder] ?? placeholder.toLowerCase();
  const field =
    choices.length > 0 ? element("select", { name }) : element("input", { name, placeholder: hint });
  if (choices.length > 0) offer(field, [["", "any"], ...choices]);
  return element("label", { title: help }, caption, field);
};

/** The database as pictures. */
export class Browse {
  #saving;
  #arrange;
  #question = new LatestQuestion();
  #onlyFresh = byId("only-fresh", HTMLInputElement);
  /** @type {number | undefined} The last run of the generator. */
  #run;
  /** Of the database, when the cards were loaded. */
  #version = "";

  /**
   * @param {Session} session
   * @param {Saving} saving
   * @param {Arrange} arrange
   */
  constructor({ filters, games, database }, saving, arrange) {
    this.#saving = saving;
    this.#arrange = arrange;
    arrange.onChange = () => this.#markPacked();
    for (const filter of filters)
      part(MAIN_FILTERS.includes(filter.name) ? "main-filters" : "more-filters").append(filterField(filter));
    offer(
      part("generate-game"),
      games.map(({ name, title }) => [name, title]),
    );
    offer(part("generate-tag"), [
      ["", "any"],
      ...(filters.find(({ name }) => name === "tag")?.choices ?? []),
    ]);
    part("database").textContent = database;
    part("filters").addEventListener("change", () => this.#load());
    part("filters").addEventListener("submit", (event) => event.preventDefault());
    part("sort").addEventListener("change", () => this.#load());
    onClick("more-cards", () => this.#load(this.#shownIds()));
    onClick("generate", () => this.#generate());
    onClick("stop-generating", () => stopSearch("database"));
  }

  /** @param {string} game The one to offer to generate. */
  async show(game) {
    byId("generate-game", HTMLSelectElement).value = game;
    await Promise.all([this.#load([], true), this.#arrange.listPacks()]);
  }

  #shownIds() {
    return [...part("cards").querySelectorAll("li")].map(({ dataset }) => dataset.id ?? "");
  }

  /** @param {string[]} shown A count would not do, as a level that is rejected meanwhile leaves the matches. */
  async #load(shown = [], isReturn = false) {
    const run = this.#onlyFresh.checked ? this.#run : undefined;
    const request = { filters: fieldsOf("filters"), sort: byId("sort", HTMLSelectElement).value, run, shown };
    part("filter-problem").textContent = "";
    /** @type {{total: number, cards: Card[], plot: number[][], more?: boolean} | undefined} */
    const page = await this.#question.ask("browse", request).catch(({ message }) => {
      part("filter-problem").textContent = sentence(message);
      return { total: 0, cards: [], plot: [], more: false };
    });
    if (!page) return;
    const version = `${page.total} ${this.#saving.stores}`;
    // One who comes back to a long list keeps their place in it.
    if (isReturn && version === this.#version && part("cards").children.length > page.cards.length) return;
    if (shown.length === 0) {
      this.#version = version;
      part("cards").replaceChildren();
      byId("scatter", SVGSVGElement).replaceChildren(...scatterPlot(page.plot));
    }
    part("cards").append(...page.cards.map((card) => this.#item(card)));
    this.#markPacked();
    part("total").textContent = counted(page.total, run ? "new level" : "level");
    part("no-cards").hidden = page.total > 0;
    part("more-cards").hidden = !page.more;
  }

  #markPacked() {
    for (const toggle of part("cards").querySelectorAll(".add")) {
      const isPacked = this.#arrange.has(toggle.closest("li")?.dataset.id ?? "");
      toggle.ariaPressed = String(isPacked);
      toggle.textContent = isPacked ? "In pack" : "+ Pack";
    }
  }

  /** @param {Card} card */
  #item(card) {
    const title = element("bdi", {});
    const notes = element("span", { class: "quiet note" });
    const picture = button(
      { class: "opener", title: "Open on the board" },
      () => this.#saving.openStored(card.id),
      framed(card.picture),
      title,
    );
    /** @type {(changes: {decision?: string, name?: string, notes?: string}) => Promise<void>} */
    const mark = async (changes) => {
      await ask("mark", { id: card.id, ...changes });
      const { decision = card.decision, ...words } = changes;
      card = { ...card, ...words, decision, level: card.level && { ...card.level, ...words } };
      present();
      if (!item.isConnected) await this.#load();
    };
    const toggles = Object.entries({ kept: "Keep", rejected: "Reject" }).map(([decision, label]) =>
      button(
        { "data-decision": decision },
        () => mark({ decision: card.decision === decision ? "" : decision }),
        label,
      ),
    );
    const describe = async () => {
      const fields = {
        name: byId("mark-name", HTMLInputElement),
        notes: byId("mark-notes", HTMLTextAreaElement),
      };
      const shown = { name: "", notes: "" };
      const keys = /** @type {const} */ (["name", "notes"]);
      const fillUntouched = () => {
        const words = { name: card.name ?? "", notes: card.notes ?? card.level?.notes ?? "" };
        for (const key of keys.filter((it) => fields[it].value === shown[it])) {
          fields[key].value = words[key];
          shown[key] = fields[key].value;
        }
      };
      for (const key of keys) fields[key].value = "";
      fillUntouched();
      const answer = showDialog("mark-dialog");
      // The card may be old, and what is left alone here may yet be changed elsewhere.
      const fresh = await ask("stored-level", { id: card.id });
      card = { ...card, ...fresh };
      fillUntouched();
      if (!(await answer)) return;
      const changed = keys.filter((key) => fields[key].value !== shown[key]);
      await mark(Object.fromEntries(changed.map((key) => [key, fields[key].value])));
    };
    const actions = element(
      "span",
      { class: "actions" },
      ...toggles,
      button({ class: "describe", title: "Give it a name or a note" }, describe, "Name"),
      button(
        { class: "add", title: "Add to the pack, or take out", ...(card.length ? {} : { disabled: "" }) },
        () => this.#arrange.toggle(card),
        "+ Pack",
      ),
    );
    const item = element("li", { class: "card", "data-id": card.id }, picture, facts(card), notes, actions);
    const present = () => {
      title.textContent = titleOf(card);
      notes.textContent = notes.title = card.level?.notes || card.tags.join(", ");
      item.dataset.decision = card.decision;
      for (const toggle of toggles) toggle.ariaPressed = String(toggle.dataset.decision === card.decision);
    };
    present();
    return item;
  }

  async #generate() {
    const { game } = fieldsOf("filters");
    if (game) byId("generate-game", HTMLSelectElement).value = game;
    if (!(await showDialog("generate-dialog"))) return;
    const bar = byId("generate-progress", HTMLProgressElement);
    /** @type {(progress: {made: number, planned: number}) => void} */
    const hear = ({ made, planned }) => {
      bar.value = made / planned;
      part("generated").textContent = `${made} of ${planned}`;
    };
    const options = { ...fieldsOf("generate-form"), seed: String(Date.now() % 1e9) };
    hear({ made: 0, planned: Number(fieldsOf("generate-form").count) });
    part("generating").hidden = !(part("generate").hidden = true);
    const { made, run } = await ask("generate", { options }, { hear }).finally(() => {
      part("generating").hidden = !(part("generate").hidden = false);
    });
    toast(`Generated ${counted(made, "level")}`);
    if (made === 0) return;
    byId("filters", HTMLFormElement).reset();
    this.#run = run;
    this.#onlyFresh.checked = true;
    part("fresh").hidden = false;
    await this.#load();
  }
}
