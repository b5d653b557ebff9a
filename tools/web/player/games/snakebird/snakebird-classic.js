import { moveRule } from "#player/games/snakebird/rules.js";
import snakebird from "#player/games/snakebird/snakebird.js";

export default { ...snakebird, play: moveRule(true) };
