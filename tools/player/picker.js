/** @import { Level, Pack } from "./types.js" */
/** @import { Progress } from "./progress.js" */
import { byId, counted, element, part } from "./dom.js";
import { thumbnail } from "./painter.js";
import { starsFor } from "./progress.js";

/** The front page: the difficulty curve, and a card for each level. */
export class Picker {
  #pack;
  #progress;
  #entries;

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
    part("cards").append(...this.#entries.map(({ card }) => element("li", {}, card)));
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

  refresh() {
    document.title = this.#pack.title;
    const solved = this.#entries.map(({ level, bar, card, score }) => {
      const { best } = this.#progress.of(level);
      bar.dataset.solved = card.dataset.solved = String(best > 0);
      score.textContent = best ? starsFor(level, best) : `par ${level.par}`;
      score.title = best ? `Solved in ${counted(best, "move")}; par is ${level.par}` : "";
      return best > 0;
    });
    const count = solved.filter(Boolean).length;
    const next = Math.max(0, solved.indexOf(false));
    part("solved").textContent = `${count} of ${solved.length} solved`;
    byId("continue", HTMLAnchorElement).hash = String(next + 1);
    part("continue").textContent = next === 0 ? "Play" : `Play level ${next + 1}`;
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
const levelCard = ({ name, title, band }, index) => {
  const frame = element("span", { class: "thumbnail" });
  const score = element("span", { class: "score" });
  const card = element(
    "a",
    { class: "card", href: `#${index + 1}` },
    frame,
    element("strong", {}, name ? `${index + 1}. ` : "", element("bdi", {}, title)),
    element("span", { class: "facts" }, element("span", { class: "band", "data-band": band }, band), score),
  );
  return { card, frame, score };
};
