/** @import { Game } from "#player/types.js" */
/** @import { Maze } from "#player/games/laser_maze/rules.js" */
import { paint } from "#player/games/laser_maze/painter.js";
import { play } from "#player/games/laser_maze/rules.js";

/** @type {Game<Maze>} */
export default {
  start: (board) => ({ robot: board.tiles.indexOf("S"), phase: 0 }),
  play,
  keyOf: ({ robot, phase }) => `${robot}:${phase}`,
  actors: ({ robot }) => [{ id: 0, name: "robot", cells: [robot] }],
  paint,
  aim: () => "Reach the flag. Amber cells will be hit after your next step.",
  help: "Amber cells will be hit after your next step.",
};
