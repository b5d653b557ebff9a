// The board without the server, which alone has the artwork: cells are filled with the palette's icons.

/** @import { Board } from "#player/types.js" */
/** @import { GameInfo, Picture, Tool } from "#workbench/types.js" */
import { colOf, rowOf } from "#player/grid.js";
import { thumbnail } from "#player/thumbnails.js";
import { piecesAt, toolsAt } from "#workbench/boards.js";
import { shape } from "#workbench/widgets.js";

/** @type {Map<Tool, string[]>} */
const images = new Map();

/**
 * The icon's own cell, and the one to its left, which for a line has the body.
 * @type {(tool: Tool) => string[]}
 */
const imagesOf = (tool) => {
  const { scene, drawings } = tool.icon;
  const [x, y] = [Math.round(scene.bounds.x), Math.round(scene.bounds.y)];
  /** @type {(left: number) => string} */
  const imageAt = (left) =>
    thumbnail({ ...scene, bounds: { x: left, y, width: 1, height: 1 } }, drawings, 64).toDataURL();
  const made = images.get(tool) ?? [imageAt(x), imageAt(x - 1)];
  images.set(tool, made);
  return made;
};

/** @type {(game: GameInfo, board: Board, cell: number) => SVGElement[]} */
export const sketchOfCell = (game, board, cell) =>
  toolsAt(game, board, cell)
    .reverse()
    .map((tool, height) => {
      const isBody = tool.shape === "line" && piecesAt(game, board, cell)[0].cells[0] !== cell;
      const inset = 0.15 * height;
      return shape("image", {
        href: imagesOf(tool)[Number(isBody)],
        x: colOf(board, cell) + inset,
        y: rowOf(board, cell) + inset,
        width: 1 - 2 * inset,
        height: 1 - 2 * inset,
      });
    });

/** @type {(board: Board) => Picture} */
export const emptyPicture = (board) => ({
  scene: {
    ...board,
    bounds: { x: 0, y: 0, width: board.cols, height: board.rows },
    scenery: 0,
    sprites: {},
    graph: [{ id: 0, parts: [], actors: [] }],
  },
  drawings: [[]],
});
