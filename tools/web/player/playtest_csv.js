/** @import { Pack } from "#player/types.js" */
/** @import { Progress } from "#player/progress.js" */

/** A shorter look at a level, without a move or a hint, is only browsing. */
const SHORTEST_LOOK_SECONDS = 10;

/**
 * Text that a spreadsheet would run as a formula gets an apostrophe in front.
 * @type {(text: string) => string}
 */
const csvField = (text) => {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
};

/**
 * One row for each level that was tried, as `levelsmith calibrate` reads them. Empty when none was.
 * @type {(pack: Pack, progress: Progress) => string}
 */
export const playtestCsv = (pack, progress) => {
  const tag = progress.player;
  const rows = pack.levels.flatMap((level, index) => {
    const { best, seconds, moves, attempts, undos, hints, player } = progress.of(level);
    if (moves === 0 && hints === 0 && seconds < SHORTEST_LOOK_SECONDS) return [];
    const texts = [level.id, level.name, player || tag].map(csvField);
    const efforts = [Math.max(seconds, 0.1).toFixed(1), moves, Math.max(attempts, 1), undos, hints];
    return [[...texts, best ? 1 : 0, ...efforts, csvField(pack.title), index + 1].join(",")];
  });
  const heading = "id,name,player,solved,seconds,moves,attempts,undos,hints,pack,number";
  return rows.length > 0 ? [heading, ...rows, ""].join("\n") : "";
};
