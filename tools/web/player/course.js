/** @import { Pack } from "#player/types.js" */
/** @import { Progress } from "#player/progress.js" */
import { dayText, today } from "#player/dates.js";

/** A player's way through a pack: which levels are open, and where each leads. */
export class Course {
  /** For a tester. */
  opensAll = false;

  /**
   * @param {Pack} pack
   * @param {Progress} progress
   */
  constructor(pack, progress) {
    this.pack = pack;
    this.progress = progress;
    this.isDaily = "date" in pack.levels[0];
  }

  /** -1 when the pack has no level for today. */
  get indexOfToday() {
    const now = today();
    return this.pack.levels.findIndex(({ date }) => date === now);
  }

  get records() {
    return this.pack.levels.map((level) => this.progress.of(level));
  }

  get isFinished() {
    return this.records.every(({ best }) => best > 0);
  }

  /** By level. One that was begun stays open, wherever a later edition of the pack puts it. */
  get open() {
    const { levels, theme } = this.pack;
    const now = today();
    if (this.opensAll || this.isDaily) return levels.map(({ date = "" }) => this.opensAll || date <= now);
    let left = theme.unlock || Infinity;
    return this.records.map(({ best, unfinished }) => best > 0 || left-- > 0 || unfinished.length > 0);
  }

  /** @param {number} index Today's level has an address that will lead to tomorrow's. */
  addressOf(index) {
    return this.pack.levels[index].date === today() ? "#today" : `#${index + 1}`;
  }

  /** @param {number} index */
  titleOf(index) {
    const { name, title, date } = this.pack.levels[index];
    return date && !name ? dayText(date) : title;
  }

  /** @param {number} index Of a level that is not open. */
  whyLocked(index) {
    const { date } = this.pack.levels[index];
    return date
      ? `That puzzle opens on ${dayText(date)}.`
      : `Level ${index + 1} is locked: solve more of those before it.`;
  }

  /** What a daily pack has to come. */
  get outlook() {
    const now = today();
    const date = this.pack.levels.find((level) => (level.date ?? "") > now)?.date;
    return date ? `The next puzzle opens on ${dayText(date)}.` : "There are no more puzzles to come.";
  }

  /**
   * Where a win leads.
   * @param {number} index
   * @param {boolean} isFirstWin
   * @returns {{address: string, label: string}}
   */
  after(index, isFirstWin) {
    const { open, records } = this;
    if (this.isFinished && (isFirstWin || index + 1 === open.length))
      return { address: "#ending", label: "Continue" };
    const left = this.isDaily ? -1 : records.findIndex(({ best }) => !best);
    const next = open[index + 1] ? index + 1 : left;
    return next < 0
      ? { address: "#levels", label: "All levels" }
      : { address: this.addressOf(next), label: "Next level" };
  }
}
