/** @import { Board, Moment, Placement } from "#player/types.js" */
/** @import { Renderer } from "#player/renderer.js" */
/** @import { Maze } from "#player/games/laser_maze/rules.js" */
import { polyline } from "#player/renderer.js";
import { blend, cellsOf, centreOf, colOf, rowOf, shifted, turnsOf } from "#player/grid.js";
import { TURRETS, facingOf, lineOfSight } from "#player/games/laser_maze/rules.js";

/** @param {Board} board @param {number} phase */
const beamsOf = (board, phase) =>
  cellsOf(board, TURRETS).flatMap((turret) => {
    const direction = facingOf(board, turret, phase);
    const lit = lineOfSight(board, turret, direction);
    if (lit.length === 0) return [];
    const muzzle = shifted(centreOf(board, turret), direction, 0.5);
    return [{ direction, lit, muzzle, end: shifted(muzzle, direction, lit.length) }];
  });

/**
 * Marks the cells that will be hit after the next move.
 * @type {(renderer: Renderer, phase: number) => void}
 */
const paintWarnings = (renderer, phase) => {
  const { scene, context } = renderer;
  const cells = new Path2D();
  const lines = new Path2D();
  for (const { lit, muzzle, end } of beamsOf(scene, (phase + 1) % 4)) {
    for (const cell of lit)
      cells.roundRect(colOf(scene, cell) + 0.08, rowOf(scene, cell) + 0.08, 0.84, 0.84, 0.12);
    lines.addPath(polyline([muzzle, end]));
  }
  renderer.fill(cells, "#ffb02e38");
  renderer.stroke(cells, "#ffb02ec0", 0.03);
  context.setLineDash([0.13, 0.2]);
  renderer.stroke(lines, "#ffc25e", 0.06);
  context.setLineDash([]);
};

/** @type {(moment: Moment<Maze>) => number} */
const beamStrength = ({ state, progress, flash }) => {
  if (state === "fresh") return 0;
  if (progress < 1) return Math.max(0, progress * 4 - 3);
  // Beams that have fired can do no more harm, so they fade behind the warnings.
  return state === "playing" ? 0.22 + 0.78 * flash : 1;
};

/** @type {(renderer: Renderer, moment: Moment<Maze>) => void} */
const paintBeams = (renderer, moment) => {
  const robot = moment.to.robot;
  renderer.context.globalAlpha = beamStrength(moment);
  for (const { direction, lit, muzzle, end } of beamsOf(renderer.scene, moment.to.phase)) {
    const hits = lit.includes(robot);
    if (hits && moment.state !== "lost") continue;
    const stop = hits ? shifted(centreOf(renderer.scene, robot), direction, -0.36) : end;
    renderer.trace("beam", polyline([muzzle, stop]));
    renderer.sprite("spark", { ...stop, turns: turnsOf(direction), scale: hits ? 1.8 : 1 });
  }
  renderer.context.globalAlpha = 1;
};

/** @type {(renderer: Renderer, name: string, placement: Placement) => void} */
const paintPiece = (renderer, name, placement) => {
  if (!renderer.picture([name], placement)) renderer.sprite(name, placement);
};

/** @type {(renderer: Renderer, moment: Moment<Maze>) => void} */
export const paint = (renderer, moment) => {
  const { scene } = renderer;
  const { from, to, progress, state } = moment;
  if (progress === 1 && (state === "fresh" || state === "playing")) paintWarnings(renderer, to.phase);
  const turnsLeft = from.phase === to.phase ? 0 : (1 - progress) / 4;
  for (const turret of cellsOf(scene, TURRETS)) {
    paintPiece(renderer, "turret", {
      ...centreOf(scene, turret),
      turns: turnsOf(facingOf(scene, turret, to.phase)) - turnsLeft,
    });
  }
  const place = blend(centreOf(scene, from.robot), centreOf(scene, to.robot), progress);
  paintPiece(renderer, "robot", { ...place, turns: state === "lost" && progress === 1 ? 0.07 : 0 });
  paintBeams(renderer, moment);
};
