/** @import { Level, Pack } from "#player/types.js" */
/** @import { Progress } from "#player/progress.js" */
import { byId, counted, element, part } from "#player/dom.js";
import { dayText } from "#player/dates.js";
import { starsText } from "#player/progress.js";
import { thumbnail } from "#player/thumbnails.js";

/** The front page: the difficulty curve, and a card for each level. */
export class Picker {
  #pack;
  #progress;
  #entries;
  #scroll = 0;
  #lastOpened = -1;

  /**
   * @param {Pack} pack
   * @param {Progress} progress
   */
  constructor(pack, progress) {
    this.#pack = pack;
    this.#progress = progress;
    const hardest = Math.max(1, ...pack.levels.map(({ difficulty }) => difficulty));
    this.#entries = pack.levels.map((level, index) => ({
      level,
      bar: curveBar(level, index, hardest),
      ...levelCard(level, index),
    }));
    part("curve").append(...this.#entries.map(({ bar }) => bar));
    part("curve").classList.toggle("dense", pack.levels.length > 60);
    this.#entries.forEach(({ level: { world }, card, bar }, index) => {
      if (world && world !== pack.levels[index - 1]?.world) {
        part("cards").append(element("li", { class: "world" }, element("h2", { dir: "auto" }, world)));
        bar.classList.toggle("first", index > 0);
      }
      part("cards").append(element("li", {}, card));
    });
    const titles = Object.values(pack.games).map(({ title }) => title);
    part("summary").textContent = [counted(pack.levels.length, "level"), ...titles].join(" · ");
    const bands = new Set(
      [...pack.levels].sort((a, b) => a.difficulty - b.difficulty).map(({ band }) => band),
    );
    part("legend").append(
      ...[...bands].map((band) => element("span", { class: "band", "data-band": band }, band)),
    );

    // A thumbnail is drawn when it comes near the window, so that a large pack opens at once.
    for (const { level, frame } of this.#entries) {
      const observer = new IntersectionObserver(
        (changes) => {
          if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
          frame.append(thumbnail(level.scene, pack.drawings));
          observer.disconnect();
        },
        { rootMargin: "1500px" },
      );
      observer.observe(frame);
    }
  }

  /** @param {number} index The level that takes the list's place. */
  hide(index) {
    if (!part("picker").hidden) this.#scroll = scrollY;
    this.#lastOpened = index;
    part("picker").hidden = true;
  }

  show() {
    document.title = this.#pack.title;
    part("picker").hidden = false;
    this.refresh();
    if (this.#lastOpened < 0) return;
    scrollTo(0, this.#scroll);
    this.#entries[this.#lastOpened].card.focus();
  }

  refresh() {
    const records = this.#entries.map(({ level, bar, card, score }) => {
      const record = this.#progress.of(level);
      const { best, stars, unfinished } = record;
      const isStarted = !best && unfinished.length > 0;
      bar.dataset.solved = card.dataset.solved = String(best > 0);
      card.dataset.started = String(isStarted);
      const standing = isStarted ? `${counted(unfinished.length, "move")} in` : `par ${level.par}`;
      score.textContent = best ? starsText(stars) : standing;
      score.title = best ? `Solved in ${counted(best, "move")}; par is ${level.par}` : "";
      return { ...record, isStarted };
    });
    const [latest] = records.filter(({ isStarted }) => isStarted).sort((a, b) => b.playedAt - a.playedAt);
    const next = 1 + Math.max(0, latest ? records.indexOf(latest) : records.findIndex(({ best }) => !best));
    part("solved").textContent = `${records.filter(({ best }) => best).length} of ${records.length} solved`;
    byId("continue", HTMLAnchorElement).hash = String(next);
    part("continue").textContent = latest
      ? `Continue level ${next}`
      : next > 1
        ? `Play level ${next}`
        : "Play";
  }
}

/** @type {(level: Level, index: number, hardest: number) => HTMLElement} */
const curveBar = ({ title, band, difficulty }, index, hardest) => {
  const label = `${title}: difficulty ${Math.round(difficulty)}`;
  const bar = element("a", { href: `#${index + 1}`, title: label, tabindex: "-1", "data-band": band });
  bar.style.height = `${6 + (94 * difficulty) / hardest}%`;
  return bar;
};

/** @param {Level} level @param {number} index */
const levelCard = ({ name, title, band, date }, index) => {
  const frame = element("span", { class: "thumbnail" });
  const score = element("span", { class: "score" });
  const card = element(
    "a",
    { class: "card", href: `#${index + 1}` },
    frame,
    element("strong", {}, name ? `${index + 1}. ` : "", element("bdi", {}, title)),
    element("time", { class: "facts" }, date ? dayText(date) : ""),
    element("span", { class: "facts" }, element("span", { class: "band", "data-band": band }, band), score),
  );
  return { card, frame, score };
};
