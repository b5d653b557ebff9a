/** @import { Level } from "./types.js" */
/** @import { Progress } from "./progress.js" */

/**
 * Text that a spreadsheet would run as a formula gets an apostrophe in front.
 * @type {(text: string) => string}
 */
const csvField = (text) => {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
};

/**
 * One row for each level that was tried, as `levelsmith calibrate` reads them.
 * @type {(levels: Level[], progress: Progress) => string}
 */
export const playtestCsv = (levels, progress) => {
  const rows = levels.flatMap((level) => {
    const { best, seconds, moves, attempts, undos, hints } = progress.of(level);
    if (moves === 0 && hints === 0) return [];
    const texts = [level.id, level.name, progress.player].map(csvField);
    const time = Math.max(seconds, 0.1).toFixed(1);
    return [[...texts, best ? 1 : 0, time, moves, Math.max(attempts, 1), undos, hints].join(",")];
  });
  return ["id,name,player,solved,seconds,moves,attempts,undos,hints", ...rows, ""].join("\n");
};
