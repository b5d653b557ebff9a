/** @import { Game } from "#player/types.js" */
/** @import { Warehouse } from "#player/games/sokoban/rules.js" */
import { isDead, isGoal, play, start, walkTo } from "#player/games/sokoban/rules.js";
import { blend, centreOf } from "#player/grid.js";

const WALK_MS = 55;

/** @type {Game<Warehouse>} */
export default {
  start,
  play,
  isDead,
  walkTo,
  keyOf: ({ player, boxes }) => `${player}:${[...boxes].sort()}`,
  actors: ({ player }) => [{ id: 0, name: "player", cells: [player] }],
  pieces: ({ player, boxes }) =>
    [player, ...boxes].map((cell, id) => ({ id, name: id ? "box" : "player", cells: [cell] })),
  paint(renderer, { from, to, progress }) {
    const { scene } = renderer;
    /** @type {(origin: number, target: number) => {x: number, y: number}} */
    const between = (origin, target) => blend(centreOf(scene, origin), centreOf(scene, target), progress);
    to.boxes.forEach((box, i) => {
      const isHome = isGoal(scene, progress < 0.5 ? from.boxes[i] : box);
      const place = between(from.boxes[i], box);
      if (!renderer.picture(isHome ? ["box-on-goal", "box"] : ["box"], place))
        renderer.sprite(isHome ? "*" : "$", place);
    });
    const place = between(from.player, to.player);
    const names = isGoal(scene, to.player) ? ["player-on-goal", "player"] : ["player"];
    if (!renderer.picture(names, place)) renderer.sprite("@", place);
  },
  cues(board, from, _move, to) {
    const pushed = to?.boxes.find((box) => !from.boxes.includes(box));
    return { sounds: pushed === undefined ? [] : ["push", ...(isGoal(board, pushed) ? ["score"] : [])] };
  },
  frameMs: () => WALK_MS,
  aim: () => "Push every box onto a goal.",
  help: "Tap a cell to walk there, and a box beside you to push it.",
};
