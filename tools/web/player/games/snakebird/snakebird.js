/** @import { Actor, Game, Piece } from "#player/types.js" */
import { COLOURS, paint, paintPortrait } from "#player/games/snakebird/painter.js";
import { birdsOf, hasFruit, keyOf, moveRule } from "#player/games/snakebird/rules.js";

const DROP_MS = 65;
const EXIT_MS = 260;

/** @type {(piece: Piece) => Actor} */
const named = ({ kind, id, cells }) => ({
  id,
  name: kind === "bird" ? `${id < 4 ? "" : "other "}${COLOURS[id % 4]} bird` : kind,
  cells,
});

/** @type {Game<Piece[]>} */
export default {
  start: ({ pieces }) => pieces,
  play: moveRule(false),
  keyOf,
  actors: (pieces) => birdsOf(pieces).map(named),
  pieces: (pieces) => pieces.map(named),
  paint,
  cues(_board, from, _move, to = from) {
    /** @type {(pieces: Piece[]) => number} */
    const toDo = (pieces) => pieces.filter(({ kind }) => kind !== "block").length;
    /** @type {(pieces: Piece[]) => string} */
    const blocks = (pieces) => String(pieces.flatMap(({ kind, cells }) => (kind === "block" ? cells : [])));
    return {
      sounds: [...(toDo(to) < toDo(from) ? ["score"] : []), ...(blocks(to) === blocks(from) ? [] : ["push"])],
    };
  },
  frameMs: (from, to) => (to.length < from.length ? EXIT_MS : DROP_MS),
  choice: { label: "birds", paintPortrait },
  aim({ pieces }) {
    const birds = birdsOf(pieces).length > 1 ? "every bird" : "the bird";
    return `${hasFruit(pieces) ? "Eat all the fruit, then get" : "Get"} ${birds} to the star.`;
  },
  help: "Choose a bird by tapping it, or with Space, Tab or its number.",
};
