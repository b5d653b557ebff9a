/** @import { Board, Moment, Piece, Placement } from "#player/types.js" */
/** @import { Brush } from "#player/artwork.js" */
import { polyline } from "#player/artwork.js";
import {
  LEFT,
  RIGHT,
  blend,
  cellsOf,
  centreOf,
  colOf,
  directionBetween,
  rowOf,
  turnsOf,
} from "#player/grid.js";
import { EXIT, causeOfDeath, hasFruit } from "#player/games/snakebird/rules.js";

/** @type {(piece: Piece, pieces: Piece[]) => Piece | undefined} */
const counterpart = (piece, pieces) =>
  pieces.find(
    (other) =>
      other === piece || (other.kind === piece.kind && other.kind !== "fruit" && other.id === piece.id),
  );

/** @type {(board: Board, from: Piece, to: Piece) => boolean} */
const hasJumped = (board, from, to) => {
  const [a, b] = [from, to].map(({ cells }) => centreOf(board, cells[0]));
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) > 1;
};

/**
 * Where each cell of a bird is, and which way it faces. One that last went left is flipped, to stay upright.
 * @type {(board: Board, from: Piece, to: Piece, progress: number) => Placement[]}
 */
const posesOf = (board, from, to, progress) => {
  const centres = to.cells.map((cell) => centreOf(board, cell));
  const poses = [];
  let flipped = false;
  for (let i = centres.length - 1; i >= 0; i--) {
    const behind = Math.max(i, 1);
    const facing = centres.length > 1 ? directionBetween(centres[behind], centres[behind - 1]) : RIGHT;
    if (facing === LEFT || facing === RIGHT) flipped = facing === LEFT;
    const origin = centreOf(board, from.cells[Math.min(i, from.cells.length - 1)]);
    poses.unshift({ ...blend(origin, centres[i], progress), turns: turnsOf(facing), flipped });
  }
  return poses;
};

/** @type {(brush: Brush, from: Piece, to: Piece, progress: number, selected?: boolean) => void} */
const paintBird = (brush, from, to, progress, selected = false) => {
  const poses = posesOf(brush.scene, from, to, progress);
  const slithers = to.cells.slice(1).every((cell, i) => cell === from.cells[i]);
  // A bird that slithers keeps to the corners of its track.
  const spine = polyline(
    poses.flatMap((pose, i) => (slithers && i > 0 ? [centreOf(brush.scene, to.cells[i]), pose] : [pose])),
  );
  if (selected) brush.stroke(spine, "#ffffff", 1.1);
  brush.sprite(`tail-${to.id}`, poses[poses.length - 1]);
  brush.sprite(`crest-${to.id}`, poses[0]);
  brush.trace(`trunk-${to.id}`, spine);
  poses.slice(1).forEach((pose, i) => brush.sprite(`${i === 0 ? "wing" : "marking"}-${to.id}`, pose));
  brush.sprite(`face-${to.id}`, poses[0]);
};

/** @type {(brush: Brush, id: number) => void} */
export const paintPortrait = (brush, id) => {
  const bird = { kind: "bird", id, cells: [1, 0] };
  paintBird(brush, bird, bird, 1);
};

/**
 * Faint, so that what killed it shows through, and with a cross for an eye.
 * @type {(brush: Brush, bird: Piece) => void}
 */
const paintDeadBird = (brush, bird) => {
  const poses = posesOf(brush.scene, bird, bird, 1);
  brush.context.globalAlpha = 0.25;
  brush.trace(`trunk-${bird.id}`, polyline(poses));
  brush.sprite(`tail-${bird.id}`, poses[poses.length - 1]);
  brush.sprite(`crest-${bird.id}`, poses[0]);
  brush.context.globalAlpha = 1;
  brush.placed(poses[0], () => {
    const cross = new Path2D("M-.02-.28l.24.24m0-.24l-.24.24");
    brush.stroke(cross, "#ffffff", 0.15);
    brush.stroke(cross, "#262b38", 0.07);
  });
};

/** @type {(brush: Brush, bird: Piece, scale: number) => void} */
const paintShrunkenBird = (brush, bird, scale) => {
  const head = centreOf(brush.scene, bird.cells[0]);
  brush.placed({ x: head.x * (1 - scale), y: head.y * (1 - scale), scale }, () =>
    paintBird(brush, bird, bird, 1),
  );
};

/** @type {(brush: Brush, from: Piece, to: Piece | undefined, progress: number) => void} */
const paintBlock = (brush, from, to, progress) => {
  const origin = centreOf(brush.scene, from.cells[0]);
  const target = to ? centreOf(brush.scene, to.cells[0]) : { x: origin.x, y: origin.y + 1 };
  const jumps = to && hasJumped(brush.scene, from, to);
  brush.context.globalAlpha = to ? 1 : 1 - progress;
  brush.sprite(`block-${from.id}`, blend(origin, target, jumps ? Math.round(progress) : progress));
  brush.context.globalAlpha = 1;
};

/** @type {(brush: Brush, piece: Piece, moment: Moment<Piece[]>) => void} */
const paintPiece = (brush, piece, { to, progress, selected }) => {
  const { scene } = brush;
  const next = counterpart(piece, to);
  const [cell] = piece.cells;
  if (piece.kind === "fruit") {
    const scale = next ? 1 : 1 - progress;
    brush.sprite(`fruit-${rowOf(scene, cell)}-${colOf(scene, cell)}`, { ...centreOf(scene, cell), scale });
  } else if (piece.kind === "block") {
    paintBlock(brush, piece, next, progress);
  } else if (!next) {
    paintShrunkenBird(brush, piece, 1 - progress);
  } else if (progress === 1 && causeOfDeath(scene, next)) {
    paintDeadBird(brush, next);
  } else if (hasJumped(scene, piece, next)) {
    paintShrunkenBird(brush, progress < 0.5 ? piece : next, Math.abs(1 - 2 * progress));
  } else {
    paintBird(brush, piece, next, progress, piece.id === selected);
  }
};

/** @type {(brush: Brush, moment: Moment<Piece[]>) => void} */
export const paint = (brush, moment) => {
  const exit = hasFruit(moment.to) ? "exit-shut" : "exit-open";
  for (const cell of cellsOf(brush.scene, EXIT)) brush.sprite(exit, centreOf(brush.scene, cell));
  // In reverse, so that birds lie over blocks and fruit; the chosen bird lies over all.
  const pieces = [...moment.from].reverse();
  /** @type {(piece: Piece) => number} */
  const layer = ({ kind, id }) => Number(kind === "bird" && id === moment.selected);
  for (const piece of pieces.sort((a, b) => layer(a) - layer(b))) paintPiece(brush, piece, moment);
};
