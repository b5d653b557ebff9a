// Plays and paints any game from the state graph that a scene carries.

/** @import { Game, GraphNode, Part, Scene } from "#player/types.js" */
import { blend } from "#player/grid.js";

/** @type {(board: Partial<Scene>) => GraphNode[]} */
const graphOf = ({ graph }) => graph ?? [];

/** @type {(parts: Part[], others: Part[]) => Part[]} */
const without = (parts, others) => {
  const known = new Set(others.map(String));
  return parts.filter((part) => !known.has(String(part)));
};

/** @type {(part: Part) => {x: number, y: number}} */
const placeOf = ([, x, y]) => ({ x, y });

/** @type {Game<GraphNode>} */
export const graphGame = {
  start: (board) => graphOf(board)[0],
  play(board, { actors }, { actor, direction }) {
    const step = actors.find(({ id }) => id === actor)?.steps[direction];
    if (!step) return { outcome: "refused", reason: "", frames: [] };
    const reason = step.reason && `${step.reason[0].toUpperCase()}${step.reason.slice(1)}.`;
    return { outcome: step.outcome, reason, frames: step.frames.map((id) => graphOf(board)[id]) };
  },
  keyOf: ({ id }) => String(id),
  actors: ({ actors }) => actors,
  // A part that has left one place and come to another slides there.
  paint(renderer, { from, to, progress }) {
    const left = without(from.parts, to.parts);
    const come = without(to.parts, from.parts);
    for (const part of to.parts) {
      const index = come.includes(part) ? left.findIndex(([drawing]) => drawing === part[0]) : -1;
      const origin = index < 0 ? part : left.splice(index, 1)[0];
      renderer.drawing(part[0], blend(placeOf(origin), placeOf(part), progress));
    }
  },
  aim: () => "The ? button has the rules.",
};
