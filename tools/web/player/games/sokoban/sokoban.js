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
      renderer.sprite(isHome ? "*" : "$", between(from.boxes[i], box));
    });
    renderer.sprite("@", between(from.player, to.player));
  },
  frameMs: () => WALK_MS,
  aim: () => "Push every box onto a goal.",
  help: "In Sokoban, tap a cell to walk there, and a box beside you to push it.",
};
