/** @import { Board, Rules } from "./types.js" */
import { laserRules } from "./laser_rules.js";
import { snakebirdRules } from "./snakebird_rules.js";

/** @type {Record<string, Rules>} */
const RULES = {
  "laser-maze": laserRules,
  snakebird: snakebirdRules(false),
  "snakebird-classic": snakebirdRules(true),
};

/** @type {(board: Board) => Rules} */
export const rulesOf = ({ game }) => RULES[game];
