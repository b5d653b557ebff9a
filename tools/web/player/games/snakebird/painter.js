/** @import { Board, Moment, Piece, Placement } from "#player/types.js" */
/** @import { Renderer } from "#player/renderer.js" */
import { polyline } from "#player/renderer.js";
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

export const COLOURS = ["red", "green", "blue", "yellow"];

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

/**
 * Returns whether the designer has a picture for the bird.
 * @type {(renderer: Renderer, id: number, poses: Placement[]) => boolean}
 */
const paintPicturedBird = (renderer, id, [head, ...body]) => {
  const [own, any] = [`${COLOURS[id % 4]}-bird`, "bird"];
  const faces = [`${own}-head`, own, `${any}-head`, any];
  for (const pose of body.reverse()) renderer.picture([own, any, ...faces], pose);
  return renderer.picture(faces, head);
};

/** @type {(renderer: Renderer, from: Piece, to: Piece, progress: number, selected?: boolean) => void} */
const paintBird = (renderer, from, to, progress, selected = false) => {
  const poses = posesOf(renderer.scene, from, to, progress);
  const slithers = to.cells.slice(1).every((cell, i) => cell === from.cells[i]);
  // A bird that slithers keeps to the corners of its track.
  const spine = polyline(
    poses.flatMap((pose, i) => (slithers && i > 0 ? [centreOf(renderer.scene, to.cells[i]), pose] : [pose])),
  );
  if (selected) renderer.stroke(spine, "#ffffff", 1.1);
  if (paintPicturedBird(renderer, to.id, poses)) return;
  renderer.sprite(`tail-${to.id}`, poses[poses.length - 1]);
  renderer.sprite(`crest-${to.id}`, poses[0]);
  renderer.trace(`trunk-${to.id}`, spine);
  poses.slice(1).forEach((pose, i) => renderer.sprite(`${i === 0 ? "wing" : "marking"}-${to.id}`, pose));
  renderer.sprite(`face-${to.id}`, poses[0]);
};

/** @type {(renderer: Renderer, id: number) => void} */
export const paintPortrait = (renderer, id) => {
  const bird = { kind: "bird", id, cells: [1, 0] };
  paintBird(renderer, bird, bird, 1);
};

/**
 * Faint, so that what killed it shows through, and with a cross for an eye.
 * @type {(renderer: Renderer, bird: Piece) => void}
 */
const paintDeadBird = (renderer, bird) => {
  const poses = posesOf(renderer.scene, bird, bird, 1);
  renderer.context.globalAlpha = 0.25;
  if (!paintPicturedBird(renderer, bird.id, poses)) {
    renderer.trace(`trunk-${bird.id}`, polyline(poses));
    renderer.sprite(`tail-${bird.id}`, poses[poses.length - 1]);
    renderer.sprite(`crest-${bird.id}`, poses[0]);
  }
  renderer.context.globalAlpha = 1;
  renderer.placed(poses[0], () => {
    const cross = new Path2D("M-.02-.28l.24.24m0-.24l-.24.24");
    renderer.stroke(cross, "#ffffff", 0.15);
    renderer.stroke(cross, "#262b38", 0.07);
  });
};

/** @type {(renderer: Renderer, bird: Piece, scale: number) => void} */
const paintShrunkenBird = (renderer, bird, scale) => {
  const head = centreOf(renderer.scene, bird.cells[0]);
  renderer.placed({ x: head.x * (1 - scale), y: head.y * (1 - scale), scale }, () =>
    paintBird(renderer, bird, bird, 1),
  );
};

/** @type {(renderer: Renderer, from: Piece, to: Piece | undefined, progress: number) => void} */
const paintBlock = (renderer, from, to, progress) => {
  const origin = centreOf(renderer.scene, from.cells[0]);
  const target = to ? centreOf(renderer.scene, to.cells[0]) : { x: origin.x, y: origin.y + 1 };
  const jumps = to && hasJumped(renderer.scene, from, to);
  renderer.context.globalAlpha = to ? 1 : 1 - progress;
  const place = blend(origin, target, jumps ? Math.round(progress) : progress);
  const pictured = from.cells.filter((cell) => {
    const { x, y } = centreOf(renderer.scene, cell);
    return renderer.picture(["block"], { x: x + place.x - origin.x, y: y + place.y - origin.y });
  });
  if (pictured.length === 0) renderer.sprite(`block-${from.id}`, place);
  renderer.context.globalAlpha = 1;
};

/** @type {(renderer: Renderer, piece: Piece, moment: Moment<Piece[]>) => void} */
const paintPiece = (renderer, piece, { to, progress, selected }) => {
  const { scene } = renderer;
  const next = counterpart(piece, to);
  const [cell] = piece.cells;
  if (piece.kind === "fruit") {
    const place = { ...centreOf(scene, cell), scale: next ? 1 : 1 - progress };
    if (!renderer.picture(["fruit"], place))
      renderer.sprite(`fruit-${rowOf(scene, cell)}-${colOf(scene, cell)}`, place);
  } else if (piece.kind === "block") {
    paintBlock(renderer, piece, next, progress);
  } else if (!next) {
    paintShrunkenBird(renderer, piece, 1 - progress);
  } else if (progress === 1 && causeOfDeath(scene, next)) {
    paintDeadBird(renderer, next);
  } else if (hasJumped(scene, piece, next)) {
    paintShrunkenBird(renderer, progress < 0.5 ? piece : next, Math.abs(1 - 2 * progress));
  } else {
    paintBird(renderer, piece, next, progress, piece.id === selected);
  }
};

/** @type {(renderer: Renderer, moment: Moment<Piece[]>) => void} */
export const paint = (renderer, moment) => {
  const isShut = hasFruit(moment.to);
  for (const cell of cellsOf(renderer.scene, EXIT)) {
    const place = centreOf(renderer.scene, cell);
    const isPictured =
      (isShut && renderer.picture(["exit-shut"], place)) ||
      renderer.picture(["exit"], { ...place, scale: isShut ? 0.6 : 1 });
    if (!isPictured) renderer.sprite(isShut ? "exit-shut" : "exit-open", place);
  }
  // In reverse, so that birds lie over blocks and fruit; the chosen bird lies over all.
  const pieces = [...moment.from].reverse();
  /** @type {(piece: Piece) => number} */
  const layer = ({ kind, id }) => Number(kind === "bird" && id === moment.selected);
  for (const piece of pieces.sort((a, b) => layer(a) - layer(b))) paintPiece(renderer, piece, moment);
};
