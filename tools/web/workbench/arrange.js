/** @import { Saving } from "#workbench/saving.js" */
/** @import { Card, Place, Session } from "#workbench/types.js" */
import { byId, counted, element, part } from "#player/dom.js";
import { curvePlot } from "#workbench/plots.js";
import { ask } from "#workbench/server.js";
import {
  button,
  facts,
  fieldsOf,
  framed,
  iconButton,
  offer,
  onClick,
  showDialog,
  titleOf,
  toast,
} from "#workbench/widgets.js";

/**
 * The runs of places that share a world, each as its first place and the one after its last.
 * @type {(places: Place[]) => number[][]}
 */
const worldsOf = (places) => {
  const starts = places.flatMap(({ world }, index) => (world === places[index - 1]?.world ? [] : [index]));
  return starts.map((first, index) => [first, starts[index + 1] ?? places.length]);
};

/** @type {(name: string, hex: string) => void} */
const download = (name, hex) => {
  const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  element("a", { href: URL.createObjectURL(new Blob([bytes])), download: name }).click();
};

/** A saved pack, in its order and its worlds. Each edit goes straight to the database. */
export class Arrange {
  #saving;
  #choosers = [byId("pack", HTMLSelectElement), byId("target-pack", HTMLSelectElement)];
  #name = "";
  /** @type {Place[]} */
  #places = [];
  /** @type {Place[][]} */
  #past = [];
  /** @type {Map<string, Card>} */
  #cards = new Map();
  /** @type {Promise<unknown>} Edits wait for each other, as each builds on the last. */
  #queue = Promise.resolve();
  #dragged = "";

  /**
   * @param {Session} session
   * @param {Saving} saving
   */
  constructor({ formats, games }, saving) {
    this.#saving = saving;
    offer(
      part("export-format"),
      formats.filter((format) => format !== "table"),
    );
    offer(part("pack-game"), [["", "any"], ...games.map(({ name, title }) => [name, title])]);
    for (const chooser of this.#choosers) chooser.addEventListener("change", () => this.#open(chooser.value));
    onClick("new-pack", () => this.#create());
    onClick("export", () => this.#export());
    onClick("undo-pack", () => this.#edit(() => ({ places: this.#past.pop() ?? this.#places }), false));
  }

  async show() {
    this.#cards.clear();
    await this.listPacks();
  }

  async listPacks() {
    /** @type {string[]} */
    const names = await ask("list-packs");
    for (const chooser of this.#choosers) offer(chooser, names.length > 0 ? names : [["", "none yet"]]);
    await this.#open(names.includes(this.#name) ? this.#name : (names[0] ?? ""));
  }

  /** @param {Card} card */
  async add(card) {
    if (!this.#name) await this.#create();
    if (!this.#name) return;
    await this.#edit((places) => ({
      places: [...places, { id: card.id, world: places.at(-1)?.world ?? "" }],
    }));
    toast(`Added to ${this.#name}, as level ${this.#places.length}`);
  }

  /** @param {string} name */
  async #open(name) {
    if (name !== this.#name) this.#past = [];
    this.#name = name;
    for (const chooser of this.#choosers) chooser.value = name;
    this.#present(
      name ? await ask("open-pack", { name, known: [...this.#cards.keys()] }) : { places: [], cards: [] },
    );
  }

  async #create() {
    if (!(await showDialog("pack-dialog"))) return;
    const { name, count, ...options } = fieldsOf("pack-form");
    await ask("choose-pack", { name, options: Number(count) > 0 ? { ...options, count } : options });
    this.#name = name;
    this.#past = [];
    await this.listPacks();
  }

  async #export() {
    const format = byId("export-format", HTMLSelectElement).value;
    for (const { ending, hex } of await ask("export-pack", { name: this.#name, format }))
      download(this.#name + ending, hex);
  }

  /** @param {(places: Place[]) => {places: Place[]} | {swap: number}} change */
  #edit(change, isUndoable = true) {
    const done = this.#queue.then(async () => {
      const before = this.#places;
      const request = { name: this.#name, before, known: [...this.#cards.keys()], ...change(before) };
      const answer = await ask("arrange-pack", request).catch(async (error) => {
        await this.#open(this.#name);
        throw error;
      });
      if (isUndoable) this.#past.push(before);
      this.#present(answer);
    });
    this.#queue = done.catch(() => {});
    return done.then();
  }

  /**
   * @param {string} id
   * @param {(places: Place[], from: number) => [number, string]} target Its new place and world.
   */
  #move(id, target) {
    return this.#edit((places) => {
      const from = places.findIndex((place) => place.id === id);
      const [to, world] = target(places, from);
      return { places: places.toSpliced(from, 1).toSpliced(to, 0, { id, world }) };
    });
  }

  /** At the end of its world, a level first passes into the next. @param {string} id @param {number} by */
  #nudge(id, by) {
    return this.#move(id, (places, from) => {
      const { world } = places[from + by] ?? places[from];
      return [places[from + by] && world === places[from].world ? from + by : from, world];
    });
  }

  /** @param {number} first @param {number} end @param {string} world */
  #entitle(first, end, world) {
    return this.#edit((places) => ({
      places: places.map((place, index) =>
        index >= first && index < end
          ? { ...place, world }
          : { ...place, world: place.world || (world && "World 1") },
      ),
    }));
  }

  /** @param {{places: Place[], cards: Card[]}} pack */
  #present({ places, cards }) {
    const focused = document.activeElement;
    const [id, label] = [focused?.closest("li")?.dataset.id, focused?.getAttribute("title")];
    this.#places = places;
    for (const card of cards) this.#cards.set(card.id, card);
    const all = places.flatMap((place) => this.#cards.get(place.id) ?? []);
    byId("curve", SVGSVGElement).replaceChildren(...curvePlot(places, all));
    part("curve-section").hidden = places.length === 0;
    part("pack-size").textContent = this.#name && counted(places.length, "level");
    part("no-places").hidden = places.length > 0;
    byId("undo-pack", HTMLButtonElement).disabled = this.#past.length === 0;
    byId("export", HTMLButtonElement).disabled = places.length === 0;
    const sections = worldsOf(places).map(([first, end]) => {
      const title = element("input", {
        class: "title",
        "aria-label": "The world's title",
        placeholder: "Name this world",
      });
      title.value = places[first].world;
      title.addEventListener("change", () =>
        this.#entitle(first, end, title.value.trim() || (places[first - 1]?.world ?? "")),
      );
      const items = all.slice(first, end).map((card, offset) => this.#item(card, first + offset, end));
      return element("section", { class: "world" }, title, element("ol", { class: "cards" }, ...items));
    });
    part("worlds").replaceChildren(...sections);
    const buttons = [...part("worlds").querySelectorAll("button")];
    buttons.find((it) => it.title === label && it.closest("li")?.dataset.id === id)?.focus();
  }

  /** @param {Card} card @param {number} index @param {number} worldEnd */
  #item(card, index, worldEnd) {
    const { id, level } = card;
    const newWorld = () => {
      let number = 2;
      while (this.#places.some(({ world }) => world === `World ${number}`)) number++;
      return this.#entitle(index, worldEnd, `World ${number}`);
    };
    const item = element(
      "li",
      { class: "card", "data-id": id, draggable: "true" },
      element(
        "span",
        { class: "opener" },
        framed(card.picture),
        element("bdi", {}, `${index + 1}. ${titleOf(card)}`),
      ),
      facts(card),
      element(
        "span",
        { class: "actions" },
        iconButton("Move earlier", "←", () => this.#nudge(id, -1)),
        iconButton("Move later", "→", () => this.#nudge(id, 1)),
        iconButton("Start a world here", "¶", newWorld),
        iconButton("Take out of the pack", "✕", () =>
          this.#edit((places) => ({ places: places.filter((it) => it.id !== id) })),
        ),
      ),
      element(
        "span",
        { class: "actions" },
        button({ title: "Open on the board" }, () => level && this.#saving.open(level), "Open"),
        button(
          { title: "Swap for another that fits" },
          () => this.#edit(() => ({ swap: index + 1 })),
          "Swap",
        ),
      ),
    );
    item.addEventListener("dragstart", ({ dataTransfer }) =>
      dataTransfer?.setData("text/plain", (this.#dragged = id)),
    );
    item.addEventListener("dragend", () => (this.#dragged = ""));
    item.addEventListener("dragover", (event) => {
      if (!this.#dragged) return;
      event.preventDefault();
      const { x, width } = item.getBoundingClientRect();
      item.dataset.drop = event.clientX < x + width / 2 ? "before" : "after";
    });
    item.addEventListener("dragleave", () => delete item.dataset.drop);
    item.addEventListener("drop", (event) => {
      event.preventDefault();
      const gap = index + Number(item.dataset.drop === "after");
      this.#move(this.#dragged, (places, from) => [gap - Number(from < gap), places[index].world]);
    });
    return item;
  }
}
