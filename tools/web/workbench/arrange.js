/** @import { Saving } from "#workbench/saving.js" */
/** @import { Card, Session } from "#workbench/types.js" */
import { byId, counted, element, part } from "#player/dom.js";
import { dayText } from "#player/dates.js";
import { load, save } from "#player/storage.js";
import { isSame } from "#workbench/drafts.js";
import { curvePlot } from "#workbench/plots.js";
import { ask } from "#workbench/server.js";
import {
  button,
  choose,
  facts,
  fieldsOf,
  framed,
  iconButton,
  offer,
  onClick,
  sentence,
  showDialog,
  titleOf,
  toast,
} from "#workbench/widgets.js";

/** @typedef {{id: string, card: string, world: string, date: string, decision: string, isAsStored: boolean}} Place */
/** @typedef {{title: string, places: Place[], cards: Record<string, Card>, problem?: string}} Arrangement */
/** @typedef {{id: string, index: number}} Spot A place, as an edit names it. */

/** @type {Arrangement} */
const NO_PACK = { title: "", places: [], cards: {} };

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
const layoutOf = (places) => [places.map((place) => ({ ...place, world: "" })), worldsOf(places)];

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
  #storageKey;
  #name;
  #title = "";
  /** @type {Place[]} */
  #places = [];
  /** @type {number[]} The server's numbers for the edits that can be undone. */
  #past = [];
  /** @type {Map<string, Card>} */
  #cards = new Map();
  /** @type {Promise<unknown>} Requests wait for each other, as each builds on the last. */
  #queue = Promise.resolve();
  /** @type {Spot | undefined} */
  #dragged;

  /**
   * @param {Session} session
   * @param {Saving} saving
   */
  constructor({ formats, games, database }, saving) {
    this.#saving = saving;
    this.#storageKey = `levelsmith:chosen-pack:${database}`;
    this.#name = String(load(this.#storageKey) ?? "");
    saving.onStored = ({ from, id }) => this.#offerSaved(from, id);
    offer(
      part("export-format"),
      formats.filter((format) => format !== "table").map((it) => [it, FORMAT_TITLES[it] ?? it]),
    );
    offer(part("pack-game"), [["", "any"], ...games.map(({ name, title }) => [name, title])]);
    for (const chooser of this.#choosers) chooser.addEventListener("change", () => this.#open(chooser.value));
    onClick("new-pack", () => this.#create());
    onClick("rename-pack", () => this.#rename());
    onClick("delete-pack", () => this.#delete());
    onClick("export", () => this.#export());
    onClick("undo-pack", () => this.#edit("undo", () => ({ step: this.#past.pop() ?? 0 })));
  }

  async show() {
    await this.#inTurn(async () => {
      this.#cards.clear();
      part("worlds").replaceChildren();
    });
    await this.listPacks();
  }

  async listPacks(wanted = this.#name) {
    /** @type {string[]} */
    const names = await ask("list-packs");
    for (const chooser of this.#choosers) offer(chooser, names.length > 0 ? names : [["", "no pack yet"]]);
    await this.#open(names.includes(wanted) ? wanted : (names[0] ?? ""));
  }

  /** @param {string} id */
  has(id) {
    return this.#places.some((place) => place.id === id);
  }

  /** Adds the level to the pack, or takes it out. @param {Card} card */
  async toggle({ id }) {
    if (this.has(id)) return this.#edit("remove", () => ({ place: { id, index: 0 } }));
    if (!this.#name) await this.#create();
    if (!this.#name) return;
    await this.#edit("add", () => ({ level: id }));
    toast(`Added to ${this.#name}, as level ${this.#places.length}`);
  }

  /** @param {() => Promise<void>} request */
  #inTurn(request) {
    const done = this.#queue.then(request);
    this.#queue = done.catch(() => {});
    return done.then();
  }

  /** @param {string} name */
  #open(name) {
    return this.#inTurn(() => {
      if (name !== this.#name) this.#past = [];
      save(this.#storageKey, (this.#name = name));
      for (const chooser of this.#choosers) chooser.value = name;
      return this.#load();
    });
  }

  async #load() {
    const request = { name: this.#name, known: [...this.#cards.keys()] };
    /** @type {(error: Error) => Arrangement} */
    const failed = ({ message }) => ({ ...NO_PACK, problem: message });
    this.#present(this.#name ? await ask("open-pack", request).catch(failed) : NO_PACK);
  }

  /** @param {string} edit @param {() => object} details Is called when the edit's turn has come. */
  #edit(edit, details) {
    return this.#inTurn(async () => {
      const request = { name: this.#name, known: [...this.#cards.keys()], edit, ...details() };
      const answer = await ask("arrange-pack", request).catch(async (error) => {
        await this.#load();
        throw error;
      });
      if (answer.step) this.#past.push(answer.step);
      this.#present(answer);
    });
  }

  async #create() {
    if (!(await showDialog("pack-dialog"))) return;
    const { name = "", count, ...options } = fieldsOf("pack-form");
    const wanted = Number(count ?? 0);
    const found = await ask("choose-pack", {
      name,
      options: wanted ? { ...options, count: wanted } : options,
    });
    byId("pack-form", HTMLFormElement).reset();
    await this.listPacks(name);
    if (found < wanted)
      toast(`Only ${found} of the ${wanted} levels were found; generate more in Browse`, true);
  }

  async #rename() {
    const fields = ["new-name", "new-heading"].map((id) => byId(id, HTMLInputElement));
    [fields[0].value, fields[1].value] = [this.#name, this.#title];
    if (!(await showDialog("rename-dialog"))) return;
    const [to, title] = fields.map(({ value }) => value.trim());
    if (title !== this.#title) await this.#edit("title", () => ({ title }));
    await this.#inTurn(async () => {
      await ask("arrange-pack", { name: this.#name, edit: "rename", to });
      this.#name = to;
    });
    await this.listPacks();
  }

  async #delete() {
    const text = `“${this.#name}” and its order are deleted for good. Its levels stay in the database.`;
    if (!(await choose("Delete this pack?", text, { delete: "Delete" }))) return;
    await this.#inTurn(() => ask("arrange-pack", { name: this.#name, edit: "delete" }));
    await this.listPacks();
  }

  async #export() {
    const format = byId("export-format", HTMLSelectElement).value;
    const playtest = byId("export-playtest", HTMLInputElement).checked;
    await this.#queue;
    for (const { ending, hex } of await ask("export-pack", { name: this.#name, format, playtest }))
      download(this.#name + ending, hex);
  }

  /** @param {string} from The id that the saved level was opened as. @param {string} id */
  async #offerSaved(from, id) {
    if (!from || !this.#name) return;
    await this.#inTurn(() => this.#load());
    const index = this.#places.findIndex((place) => place.id === from);
    if (index < 0 || (id === from ? this.#places[index].isAsStored : this.has(id))) return;
    const text = `Level ${index + 1} of “${this.#name}” is still the board as it was.`;
    if (!(await choose("Put the new board in the pack?", text, { put: "Put it in its place" }))) return;
    await this.#edit("put", () => ({ place: { id: from, index }, level: id }));
    toast(`Level ${index + 1} of ${this.#name} is the new board`);
  }

  /** @param {number} index */
  #spot(index) {
    return { id: this.#places[index].id, index };
  }

  /**
   * @param {Spot} place
   * @param {(from: number) => [number, number]} target Its new index, and one in the world that it joins.
   */
  #move(place, target) {
    return this.#edit("move", () => {
      const isThere = this.#places[place.index]?.id === place.id;
      const [to, beside] = target(
        isThere ? place.index : this.#places.findIndex(({ id }) => id === place.id),
      );
      return { place, to, beside: this.#spot(beside) };
    });
  }

  /** At the end of its world, a level first passes into the next. @param {Spot} place @param {number} by */
  #nudge(place, by) {
    return this.#move(place, (from) => {
      const next = this.#places[from + by] ? from + by : from;
      return [this.#places[next].world === this.#places[from].world ? next : from, next];
    });
  }

  /** From that place to the end of its world. @param {Spot} place @param {() => string} title */
  #entitle(place, title) {
    return this.#edit("world", () => ({ place, title: title() }));
  }

  /** @param {Arrangement} pack */
  #present({ title, places, cards, problem = "" }) {
    const fresh = Object.entries(cards);
    const isOnlyRetitled = fresh.length === 0 && isSame(layoutOf(places), layoutOf(this.#places));
    [this.#title, this.#places] = [title, places];
    this.onChange();
    for (const [key, card] of fresh) this.#cards.set(key, card);
    const all = places.flatMap((place) => this.#cards.get(place.card) ?? []);
    byId("curve", SVGSVGElement).replaceChildren(...curvePlot(places, all));
    const ratings = all.map(({ difficulty }) => Math.round(difficulty ?? 0));
    part("curve-range").textContent = `${Math.min(...ratings)} to ${Math.max(...ratings)}`;
    part("curve-section").hidden = places.length === 0;
    part("pack-size").textContent = this.#name && !problem ? counted(places.length, "level") : "";
    part("pack-problem").textContent = problem && sentence(problem);
    part("no-places").hidden = places.length > 0 || problem !== "";
    byId("undo-pack", HTMLButtonElement).disabled = this.#past.length === 0;
    byId("export", HTMLButtonElement).disabled = places.length === 0;
    for (const id of ["rename-pack", "delete-pack"]) byId(id, HTMLButtonElement).disabled = !this.#name;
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
      const spot = this.#spot(first);
      title.addEventListener("change", () => {
        const typed = title.value.trim();
        this.#entitle(spot, () => typed || (this.#places[first - 1]?.world ?? ""));
      });
      const items = all.slice(first, end).map((card, offset) => this.#item(card, first + offset));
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

  /** @param {Card} card @param {number} index */
  #item(card, index) {
    const { id, date, decision, isAsStored } = this.#places[index];
    const place = this.#spot(index);
    const open = () =>
      isAsStored ? this.#saving.openStored(id) : card.level && this.#saving.open(card.level, id);
    const newWorld = () => {
      let number = 2;
      while (this.#places.some(({ world }) => world === `World ${number}`)) number++;
      return this.#entitle(place, () => `World ${number}`);
    };
    const worldBefore = () => this.#places[index - 1]?.world;
    const divider =
      worldBefore() === this.#places[index].world
        ? button({ class: "split", title: "Start a world with this level" }, newWorld, "New world here")
        : button(
            { class: "join", title: "Join this world to the one before" },
            () => this.#entitle(place, worldBefore),
            "Join world above",
          );
    divider.hidden = index === 0;
    const item = element(
      "li",
      { class: "card", "data-id": id, "data-decision": decision, draggable: "true" },
      element(
        "span",
        { class: "opener" },
        framed(card.picture),
        element("bdi", {}, `${date ? `${dayText(date)}:` : `${index + 1}.`} ${titleOf(card)}`),
      ),
      decision === "rejected" ? element("span", { class: "facts problem" }, "Rejected") : facts(card),
      element(
        "span",
        { class: "actions" },
        iconButton("Move earlier", "←", () => this.#nudge(place, -1)),
        iconButton("Move later", "→", () => this.#nudge(place, 1)),
        button({ title: "Swap for another that fits" }, () => this.#edit("swap", () => ({ place })), "Swap"),
        iconButton("Take out of the pack", "✕", () => this.#edit("remove", () => ({ place }))),
      ),
      element("span", { class: "actions" }, button({ title: "Open on the board" }, open, "Open"), divider),
    );
    item.addEventListener("dragstart", ({ dataTransfer }) => {
      this.#dragged = place;
      dataTransfer?.setData("text/plain", id);
    });
    item.addEventListener("dragend", () => (this.#dragged = undefined));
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
      this.#move(this.#dragged, (from) => [gap - Number(from < gap), first]);
    };
    for (const type of /** @type {const} */ (["dragenter", "dragover", "drop"]))
      world.addEventListener(type, aim);
    world.addEventListener("dragleave", unmark);
  }
}
