/** @import { Course } from "#player/course.js" */
/** @import { LevelRecord } from "#player/progress.js" */
import { byId, counted, element, part } from "#player/dom.js";
import { dayText } from "#player/dates.js";
import { bandOf } from "#player/playtest.js";
import { starsText } from "#player/progress.js";
import { thumbnail } from "#player/thumbnails.js";

/** Of a daily pack's locked days, so many are listed. */
const DAYS_AHEAD = 6;

/** The front page: the title, and a card for each level. */
export class Picker {
  #course;
  #entries;
  #scroll = 0;
  #lastOpened = -1;

  /** @param {Course} course */
  constructor(course) {
    this.#course = course;
    const { levels, theme, drawings } = course.pack;
    part("byline").textContent = theme.author && `by ${theme.author}`;
    part("intro").textContent = theme.intro;
    this.#entries = levels.map((level, index) => {
      const heading =
        level.world && level.world !== levels[index - 1]?.world ? worldHeading(level) : undefined;
      const entry = { heading, ...levelCard(course, index) };
      part("cards").append(...(heading ? [heading] : []), entry.item);
      // A thumbnail is drawn when it comes near the window, so that a large pack opens at once. That of a locked
      // level is hidden, and so never does.
      const observer = new IntersectionObserver(
        (changes) => {
          if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
          entry.frame.append(thumbnail(level.scene, drawings));
          observer.disconnect();
        },
        { rootMargin: "1500px" },
      );
      observer.observe(entry.frame);
      return entry;
    });
  }

  /** @param {number} [index] The level that is about to take the list's place. */
  noteLeaving(index = this.#lastOpened) {
    if (!part("picker").hidden) this.#scroll = scrollY;
    this.#lastOpened = index;
  }

  show() {
    document.title = this.#course.pack.title;
    this.refresh();
    if (this.#lastOpened < 0) return;
    scrollTo(0, this.#scroll);
    this.#entries[this.#lastOpened].card.focus({ preventScroll: this.#course.isDaily && this.#scroll === 0 });
  }

  refresh() {
    const course = this.#course;
    const { records, open, indexOfToday, isDaily, pack } = course;
    const lastListed = isDaily ? open.lastIndexOf(true) + DAYS_AHEAD : Infinity;
    this.#entries.forEach(({ heading, item, card, frame, title, score }, index) => {
      const record = records[index];
      const { best, stars, unfinished } = record;
      const isToday = index === indexOfToday;
      item.hidden = index > lastListed;
      if (heading) heading.hidden = item.hidden;
      heading?.classList.toggle("locked", !open[index]);
      Object.assign(card.dataset, {
        solved: best > 0,
        started: isStarted(record),
        locked: !open[index],
        today: isToday,
      });
      if (open[index]) card.href = course.addressOf(index);
      else card.removeAttribute("href");
      card.ariaCurrent = isToday ? "date" : null;
      frame.hidden = !open[index];
      title.textContent = open[index] || !pack.levels[index].name ? course.titleOf(index) : "…";
      score.textContent = isStarted(record) ? `${counted(unfinished.length, "move")} in` : starsText(stars);
      if (!open[index]) score.textContent = "Locked";
      score.title = best ? `Solved in ${counted(best, "move")}; par is ${pack.levels[index].par}` : "";
    });

    const solved = records.filter(({ best }) => best).length;
    const outOf = isDaily ? open.filter(Boolean).length : records.length;
    part("solved").textContent = `${solved} of ${Math.max(solved, outOf)} solved`;
    part("star-count").textContent = `★ ${records.reduce((sum, { stars }) => sum + stars, 0)}`;
    part("streak").textContent = isDaily ? `Streak: ${counted(course.progress.streak, "day")}` : "";
    part("meter").style.setProperty("--share", String(solved / Math.max(1, solved, outOf)));
    const outlook = indexOfToday < 0 ? `There is no puzzle today. ${course.outlook}` : course.outlook;
    part("outlook").textContent = isDaily && (indexOfToday < 0 || records[indexOfToday].best) ? outlook : "";
    const [address, label] = this.#offer(records);
    Object.assign(byId("continue", HTMLAnchorElement), { href: address, textContent: label, hidden: !label });
  }

  /**
   * The address and the label of the main button, if there is anything to offer.
   * @param {LevelRecord[]} records
   */
  #offer(records) {
    const course = this.#course;
    if (course.isFinished) return ["#ending", "See the ending"];
    if (course.isDaily) return ["#today", course.indexOfToday < 0 ? "" : "Today's puzzle"];
    const [latest] = records.filter(isStarted).sort((a, b) => b.playedAt - a.playedAt);
    const next = 1 + (latest ? records.indexOf(latest) : records.findIndex(({ best }) => !best));
    if (latest) return [`#${next}`, `Continue level ${next}`];
    return [`#${next}`, next > 1 ? `Play level ${next}` : "Play"];
  }
}

/** @type {(record: LevelRecord) => boolean} */
const isStarted = ({ best, unfinished }) => !best && unfinished.length > 0;

/** @param {{world?: string, intro?: string}} level */
const worldHeading = ({ world = "", intro }) =>
  element(
    "li",
    { class: "world" },
    element("h2", { dir: "auto" }, world),
    ...(intro ? [element("p", { class: "prose", dir: "auto" }, intro)] : []),
  );

/** @param {Course} course @param {number} index */
const levelCard = ({ pack }, index) => {
  const level = pack.levels[index];
  const { name, date } = level;
  const frame = element("span", { class: "thumbnail" });
  const title = element("bdi", {});
  const score = element("span", { class: "score" });
  const card = element(
    "a",
    { class: "card" },
    element("span", { class: "window" }, frame),
    element("strong", {}, name && !date ? `${index + 1}. ` : "", title),
    element("time", { class: "facts" }, date && name ? dayText(date) : ""),
    element("span", { class: "facts" }, score, ...bandOf(level)),
  );
  return { item: element("li", {}, card), card, frame, title, score };
};
