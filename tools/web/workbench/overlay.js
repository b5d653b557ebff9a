// The marks that lie over the board.

/** @import { Board, Rect } from "#player/types.js" */
/** @import { Analysis } from "#workbench/types.js" */
import { blend, centreOf, colOf, directionBetween, rowOf, shifted, turnsOf } from "#player/grid.js";
import { shape } from "#workbench/widgets.js";

const STEP_ARROW = "M.16 .12H.82m-.13 -.1l.13 .1l-.13 .1";
const ACTION_RING = "M-.3 0a.3 .3 0 1 0 .6 0a.3 .3 0 1 0-.6 0";

/** @type {(board: Board, cell: number, kind: string, inset?: number) => SVGElement} */
export const cellMark = (board, cell, kind, inset = 0.06) =>
  shape("rect", {
    class: kind,
    x: colOf(board, cell) + inset,
    y: rowOf(board, cell) + inset,
    width: 1 - 2 * inset,
    height: 1 - 2 * inset,
    rx: 0.14,
  });

/** @type {(bounds: Rect) => string} */
export const viewBoxOf = ({ x, y, width, height }) => `${x} ${y} ${width} ${height}`;

/** @type {(board: Board, cell: number, kind: string, ...children: SVGElement[]) => SVGElement} */
const atCell = (board, cell, kind, ...children) =>
  shape(
    "g",
    { class: kind, transform: `translate(${colOf(board, cell)} ${rowOf(board, cell)})` },
    ...children,
  );

/** @type {(name: string, marks: SVGElement[]) => void} */
export const setLayer = (name, marks) => document.getElementById(`layer-${name}`)?.replaceChildren(...marks);

/** @type {(board: Board) => SVGElement[]} */
export const gridMarks = ({ rows, cols }) => {
  const across = Array.from({ length: rows + 1 }, (_, row) => `M0 ${row}h${cols}`);
  const down = Array.from({ length: cols + 1 }, (_, col) => `M${col} 0v${rows}`);
  return [shape("path", { d: [...across, ...down].join("") })];
};

/** @type {(board: Board, cells: number[]) => SVGElement[]} */
export const lockMarks = (board, cells) =>
  cells.map((cell) =>
    atCell(
      board,
      cell,
      "lock",
      shape("rect", { width: 1, height: 1 }),
      shape("path", { d: "M.1 .2h.22v.16H.1zM.15 .2v-.05a.06 .06 0 0 1 .12 0v.05" }),
    ),
  );

/**
 * Each move keeps to the right of its way, so that a way back can be told from the way there.
 * @type {(board: Board, trail: number[][]) => SVGElement[]}
 */
const trailMarks = (board, trail) => {
  /** @type {SVGElement[]} They go last, so that no arrow hides one. */
  const numbers = [];
  const arrows = trail.map(([from, next, to], index) => {
    const [start, step, end] = [from, next, to].map((cell) => centreOf(board, cell));
    const way = directionBetween(start, step);
    const isAction = from === next;
    const turn = `translate(${start.x} ${start.y}) rotate(${360 * turnsOf(way)})`;
    const arrow = { d: isAction ? ACTION_RING : STEP_ARROW, transform: turn };
    const drift =
      to === next ? [] : [shape("path", { class: "drift", d: `M${step.x} ${step.y}L${end.x} ${end.y}` })];
    const { x, y } = shifted(blend(start, step, 0.42), (way + 1) % 4, isAction ? 0.3 : 0.14);
    if (index === 0 || index % 5 === 4)
      numbers.push(shape("circle", { cx: x, cy: y, r: 0.17 }), shape("text", { x, y }, String(index + 1)));
    return shape("g", {}, ...drift, shape("path", { ...arrow, class: "halo" }), shape("path", arrow));
  });
  return [...arrows, ...numbers];
};

/** @type {(board: Board, heat: number[]) => SVGElement[]} */
const heatMarks = (board, heat) => {
  const hottest = Math.max(...heat);
  return heat.flatMap((share, cell) => {
    if (share < 0.01) return [];
    const mark = cellMark(board, cell, "heat");
    mark.style.opacity = String(0.2 + (0.55 * share) / hottest);
    const { x, y } = centreOf(board, cell);
    return share < 0.05 ? [mark] : [mark, shape("text", { x, y }, `${Math.round(100 * share)}%`)];
  });
};

/** @type {(board: Board, cell: number) => SVGElement} */
const idleMark = (board, cell) =>
  atCell(
    board,
    cell,
    "idle",
    shape("circle", { cx: 0.5, cy: 0.5, r: 0.24 }),
    shape("path", { d: "M.41 .41l.18 .18m0 -.18l-.18 .18" }),
  );

/** @type {(board: Board, analysis: Analysis, before: Analysis) => void} */
export const markAnalysis = (board, { findings = [], answer, rating, idle }, before) => {
  if (answer !== before.answer) setLayer("solution", trailMarks(board, answer?.trail ?? []));
  if (rating !== before.rating) setLayer("mistakes", heatMarks(board, rating?.heat?.flat() ?? []));
  if (idle !== before.idle) setLayer("idle", idle?.map((cell) => idleMark(board, cell)) ?? []);
  setLayer(
    "findings",
    findings.flatMap(({ cell, severity }) => (cell === undefined ? [] : [cellMark(board, cell, severity)])),
  );
};
