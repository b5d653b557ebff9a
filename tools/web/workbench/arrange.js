/** @import { Saving } from "#workbench/saving.js" */
/** @import { Card, Place, Session } from "#workbench/types.js" */
import { byId, counted, element, part } from "#player/dom.js";
import { isSame } from "#workbench/drafts.js";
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

/** @type {Record<string, string | undefined>} */
const FORMAT_TITLES = { html: "a page to play (html)", pdf: "a booklet (pdf)" };

/**
 * The runs of places that share a world, each as its first place and the one after its last.
 * @type {(places: Place[]) => number[][]}
 */
const worldsOf = (places) => {
  const starts = places.flatMap(({ world }, index) => (world === places[index - 1]?.world ? [] : [index]));
  return starts.map((first, index) => [first, starts[index + 1] ?? places.length]);
};

/** @type {(places: Place[]) => unknown} */
const layoutOf = (places) => [places.map(({ id }) => id), worldsOf(places)];

/** @type {(name: string, hex: string) => void} */
const download = (name, hex) => {
  const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  element("a", { href: URL.createObjectURL(new Blob([bytes])), download: name }).click();
};

/** A saved pack, in its order and its worlds. Each edit goes straight to the database. */
export class Arrange {
  /** Called whenever the pack on show changes. */
  onChange = () => {};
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
      formats.filter((format) => format !== "table").map((it) => [it, FORMAT_TITLES[it] ?? it]),
    );
    offer(part("pack-game"), [["", "any"], ...games.map(({ name, title }) => [name, title])]);
    for (const chooser of this.#choosers) chooser.addEventListener("change", () => this.#open(chooser.value));
    onClick("new-pack", () => this.#create());
    onClick("export", () => this.#export());
    onClick("undo-pack", () => this.#edit(() => ({ places: this.#past.pop() ?? this.#places }), false));
  }

  async show() {
    this.#cards.clear();
    part("worlds").replaceChildren();
    await this.listPacks();
  }

  async listPacks() {
    /** @type {string[]} */
    const names = await ask("list-packs");
    for (const chooser of this.#choosers) offer(chooser, names.length > 0 ? names : [["", "no pack yet"]]);
    await this.#open(names.includes(this.#name) ? this.#name : (names[0] ?? ""));
  }

  /** @param {string} id */
  has(id) {
    return this.#places.some((place) => place.id === id);
  }

  /** Adds the level to the pack, or takes it out. @param {Card} card */
  async toggle(card) {
    if (this.has(card.id)) return this.#takeOut(card.id);
    if (!this.#name) await this.#create();
    if (!this.#name) return;
    await this.#edit((places) => ({
      places: [...places, { id: card.id, world: places.at(-1)?.world ?? "" }],
    }));
    toast(`Added to ${this.#name}, as level ${this.#places.length}`);
  }

  /** @param {string} id */
  #takeOut(id) {
    return this.#edit((places) => ({ places: places.filter((it) => it.id !== id) }));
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
    byId("pack-form", HTMLFormElement).reset();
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
    const isOnlyRetitled = cards.length === 0 && isSame(layoutOf(places), layoutOf(this.#places));
    this.#places = places;
    this.onChange();
    for (const card of cards) this.#cards.set(card.id, card);
    const all = places.flatMap((place) => this.#cards.get(place.id) ?? []);
    byId("curve", SVGSVGElement).replaceChildren(...curvePlot(places, all));
    const ratings = all.map(({ difficulty }) => Math.round(difficulty ?? 0));
    part("curve-range").textContent = `${Math.min(...ratings)} to ${Math.max(...ratings)}`;
    part("curve-section").hidden = places.length === 0;
    part("pack-size").textContent = this.#name && counted(places.length, "level");
    part("no-places").hidden = places.length > 0;
    byId("undo-pack", HTMLButtonElement).disabled = this.#past.length === 0;
    byId("export", HTMLButtonElement).disabled = places.length === 0;
    // A click that ends the typing of a title would be lost if its button were made anew.
    if (!isOnlyRetitled) this.#layOut(all);
    const titles = part("worlds").querySelectorAll("input");
    worldsOf(places).forEach(([first], index) => (titles[index].value = places[first].world));
  }

  /** @param {Card[]} all One for each place. */
  #layOut(all) {
    const controls = () =>
      /** @type {HTMLElement[]} */ ([...part("worlds").querySelectorAll("input, button")]);
    const index = controls().findIndex((it) => it === document.activeElement);
    const focused = controls()[index];
    const sections = worldsOf(this.#places).map(([first, end]) => {
      const title = element("input", {
        class: "title",
        "aria-label": "The world's title",
        placeholder: "Name this world",
      });
      title.addEventListener("change", () =>
        this.#entitle(first, end, title.value.trim() || (this.#places[first - 1]?.world ?? "")),
      );
      const items = all.slice(first, end).map((card, offset) => this.#item(card, first + offset, end));
      const world = element(
        "section",
        { class: "world" },
        title,
        element("ol", { class: "cards" }, ...items),
      );
      this.#takeDrops(world, items, first);
      return world;
    });
    part("worlds").replaceChildren(...sections);
    if (!focused) return;
    // The focus follows its level, or if that has gone, stays in its place.
    /** @type {(control: HTMLElement) => string} */
    const roleOf = (control) => `${control.closest("li")?.dataset.id} ${control.title}`;
    const same = controls().find((it) => it.title && roleOf(it) === roleOf(focused));
    (same ?? controls()[index] ?? controls().at(-1))?.focus();
  }

  /** @param {Card} card @param {number} index @param {number} worldEnd */
  #item(card, index, worldEnd) {
    const { id, level } = card;
    const newWorld = () => {
      let number = 2;
      while (this.#places.some(({ world }) => world === `World ${number}`)) number++;
      return this.#entitle(index, worldEnd, `World ${number}`);
    };
    const worldBefore = () => this.#places[index - 1]?.world;
    const divider =
      worldBefore() === this.#places[index].world
        ? button({ class: "split", title: "Start a world with this level" }, newWorld, "New world here")
        : button(
            { class: "join", title: "Join this world to the one before" },
            () => this.#entitle(index, worldEnd, worldBefore()),
            "Join world above",
          );
    divider.hidden = index === 0;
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
        button(
          { title: "Swap for another that fits" },
          () => this.#edit(() => ({ swap: index + 1 })),
          "Swap",
        ),
        iconButton("Take out of the pack", "✕", () => this.#takeOut(id)),
      ),
      element(
        "span",
        { class: "actions" },
        button({ title: "Open on the board" }, () => level && this.#saving.open(level), "Open"),
        divider,
      ),
    );
    item.addEventListener("dragstart", ({ dataTransfer }) => {
      this.#dragged = id;
      dataTransfer?.setData("text/plain", id);
    });
    item.addEventListener("dragend", () => (this.#dragged = ""));
    return item;
  }

  /**
   * A level may be dropped anywhere in a world, and goes beside the nearest card.
   * @param {HTMLElement} world
   * @param {HTMLElement[]} items
   * @param {number} first The world's first place.
   */
  #takeDrops(world, items, first) {
    const unmark = () => items.forEach((item) => delete item.dataset.drop);
    /** @type {(event: DragEvent) => void} */
    const aim = (event) => {
      if (!this.#dragged) return;
      event.preventDefault();
      const boxes = items.map((item) => item.getBoundingClientRect());
      const row = boxes.findLast(({ y }) => y <= event.clientY)?.y ?? boxes[0].y;
      const next = boxes.findIndex(({ x, y, width }) => y === row && event.clientX < x + width / 2);
      const nearest = next >= 0 ? next : boxes.findLastIndex(({ y }) => y === row);
      unmark();
      if (event.type !== "drop") return void (items[nearest].dataset.drop = next >= 0 ? "before" : "after");
      const gap = first + nearest + Number(next < 0);
      this.#move(this.#dragged, (places, from) => [gap - Number(from < gap), places[first].world]);
    };
    for (const type of /** @type {const} */ (["dragenter", "dragover", "drop"]))
      world.addEventListener(type, aim);
    world.addEventListener("dragleave", unmark);
  }
}
