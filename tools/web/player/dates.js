/** @import { Level } from "#player/types.js" */

/** @type {(date: string) => string} */
export const dayText = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short" });

/**
 * By the player's own calendar; -1 when the pack has no level for today.
 * @type {(levels: Level[]) => number}
 */
export const indexOfToday = (levels) =>
  levels.findIndex(
    ({ date }) => date && new Date(`${date}T12:00`).toDateString() === new Date().toDateString(),
  );
