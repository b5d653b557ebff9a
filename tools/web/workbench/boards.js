// Edits of a board, for any game. Each gives a new board.

/** @import { Board, Piece } from "#player/types.js" */
/** @import { GameInfo, Tool } from "#workbench/types.js" */
import { DIRECTIONS, OUTSIDE, cellAt, colOf, neighbour, rowOf } from "#player/grid.js";

/** @type {(game: GameInfo, piece: Piece) => Tool | undefined} */
export const toolOfPiece = ({ tools }, { kind }) => tools.find(({ noun, shape }) => shape && noun === kind);

/** @type {(game: GameInfo, piece: Piece) => number} */
const layerOf = (game, piece) => toolOfPiece(game, piece)?.layer ?? 0;

/**
 * From the top down.
 * @type {(game: GameInfo, board: Board, cell: number) => Piece[]}
 */
export const piecesAt = (game, { pieces }, cell) =>
  pieces.filter(({ cells }) => cells.includes(cell)).sort((a, b) => layerOf(game, b) - layerOf(game, a));

/** @type {(board: Board, piece: Piece) => Board} */
const withoutPiece = (board, piece) => ({ ...board, pieces: board.pieces.filter((it) => it !== piece) });

/** @type {(game: GameInfo, tile: string) => Tool | undefined} */
const toolOfTile = ({ tools }, tile) => tools.find((tool) => tool.tile === tile);

/**
 * The tiles that a cell's tile stands for, from the top down.
 * @type {(game: GameInfo, tile: string) => string[]}
 */
const layersOf = ({ stacks }, tile) => [...(stacks.find(([whole]) => whole === tile)?.slice(1) ?? tile)];

/**
 * The tools that would draw what shows on a cell, from the top down.
 * @type {(game: GameInfo, board: Board, cell: number) => Tool[]}
 */
export const toolsAt = (game, board, cell) => {
  const pieces = piecesAt(game, board, cell);
  const layers = layersOf(game, board.tiles[cell]);
  return (
    pieces.length > 0
      ? pieces.map((piece) => toolOfPiece(game, piece))
      : layers.map((tile) => toolOfTile(game, tile))
  ).flatMap((it) => it ?? []);
};

/** @type {(game: GameInfo, board: Board, cell: number) => string} */
export const nounAt = (game, board, cell) =>
  piecesAt(game, board, cell)
    .map(({ kind }) => kind)
    .join(" on ") ||
  toolsAt(game, board, cell)
    .map(({ noun }) => noun)
    .join(" on a ");

/** @type {(board: Board, cell: number, tile: string) => Board} */
const withTile = (board, cell, tile) => ({
  ...board,
  tiles: board.tiles.slice(0, cell) + tile + board.tiles.slice(cell + 1),
});

/** @type {(game: GameInfo, board: Board, cell: number, tile: string) => Board} */
const withLayer = (game, board, cell, tile) => {
  const layers = layersOf(game, board.tiles[cell]);
  const stack = game.stacks.find(
    ([, top, bottom]) =>
      (top === tile && layers.includes(bottom)) || (bottom === tile && layers.includes(top)),
  );
  return withTile(board, cell, stack?.[0] ?? tile);
};

/** @type {(game: GameInfo, board: Board, cell: number) => Board} */
const withoutTopLayer = (game, board, cell) =>
  withTile(board, cell, layersOf(game, board.tiles[cell])[1] ?? game.empty);

/**
 * A line loses all that is behind a cell that goes.
 * @type {(game: GameInfo, board: Board, goes: (cell: number) => boolean) => Board}
 */
const withoutPieceCells = (game, board, goes) => ({
  ...board,
  pieces: board.pieces.flatMap((piece) => {
    const first = piece.cells.findIndex(goes);
    const isCut = first >= 0 && toolOfPiece(game, piece)?.shape === "line";
    const cells = isCut ? piece.cells.slice(0, first) : piece.cells.filter((cell) => !goes(cell));
    return cells.length > 0 ? [{ ...piece, cells }] : [];
  }),
});

/** @type {(game: GameInfo, board: Board, piece: Piece) => Board} */
const withPiece = (game, board, piece) => {
  const layer = toolOfPiece(game, piece)?.layer;
  if (layer !== undefined) {
    const old = piecesAt(game, board, piece.cells[0]).find((it) => layerOf(game, it) === layer);
    return {
      ...board,
      pieces: old ? board.pieces.map((it) => (it === old ? piece : it)) : [...board.pieces, piece],
    };
  }
  board = withoutPieceCells(game, board, (cell) => piece.cells.includes(cell));
  for (const cell of piece.cells) {
    if (!toolOfTile(game, board.tiles[cell])?.underlay) board = withTile(board, cell, game.empty);
  }
  return { ...board, pieces: [...board.pieces, piece] };
};

/** @type {(game: GameInfo, board: Board, tool: Partial<Tool>, cell: number) => Board} */
const withPaint = (game, board, { tile = "", unique, underlay }, cell) => {
  if (unique) {
    for (let other = 0; other < board.tiles.length; other++) {
      if (layersOf(game, board.tiles[other])[0] === tile) board = withoutTopLayer(game, board, other);
    }
  }
  return withLayer(game, underlay ? board : withoutPieceCells(game, board, (it) => it === cell), cell, tile);
};

/**
 * Going back over a line shortens it.
 * @type {(board: Board, path: number[]) => number[]}
 */
const lineAlong = (board, path) =>
  path.reduce((line, cell) => {
    if (line.includes(cell)) return line.slice(0, line.indexOf(cell) + 1);
    const touches = DIRECTIONS.some((way) => neighbour(board, cell, way) === line.at(-1));
    return touches || line.length === 0 ? [...line, cell] : line;
  }, /** @type {number[]} */ ([]));

/**
 * A stroke that starts on a piece of the tool's kind goes on with that piece.
 * @type {(game: GameInfo, board: Board, tool: Tool, path: number[]) => Board}
 */
export const painted = (game, board, tool, path) => {
  const { noun: kind, shape } = tool;
  if (!shape)
    return path.slice(tool.unique ? -1 : 0).reduce((it, cell) => withPaint(game, it, tool, cell), board);
  if (shape === "dot")
    return path.reduce((it, cell) => withPiece(game, it, { kind, id: 0, cells: [cell] }), board);
  const kin = board.pieces.filter((piece) => piece.kind === kind);
  const old = kin.find(({ cells }) => cells.includes(path[0]));
  let id = old?.id ?? 0;
  while (!old && kin.some((piece) => piece.id === id)) id++;
  const whole = [...(old?.cells ?? []), ...path];
  const cells = shape === "line" ? lineAlong(board, whole) : [...new Set(whole)].sort((a, b) => a - b);
  return withPiece(game, { ...board, pieces: board.pieces.filter((it) => it !== old) }, { kind, id, cells });
};

/**
 * Of pieces in layers, only the top one goes.
 * @type {(game: GameInfo, board: Board, path: number[]) => Board}
 */
export const erased = (game, board, path) =>
  [...new Set(path)].reduce((it, cell) => {
    const [top, below] = piecesAt(game, it, cell);
    return below ? withoutPiece(it, top) : withPaint(game, it, { tile: game.empty }, cell);
  }, board);

/**
 * Takes the piece or the tile at one cell to another, if it fits on the board there.
 * @type {(game: GameInfo, board: Board, from: number, to: number) => Board}
 */
export const moved = (game, board, from, to) => {
  const [piece] = piecesAt(game, board, from);
  if (!piece) {
    const tool = toolOfTile(game, layersOf(game, board.tiles[from])[0]);
    return tool && tool.tile !== game.empty
      ? withPaint(game, withoutTopLayer(game, board, from), tool, to)
      : board;
  }
  const down = rowOf(board, to) - rowOf(board, from);
  const across = colOf(board, to) - colOf(board, from);
  const cells = piece.cells.map((cell) =>
    cellAt(board, rowOf(board, cell) + down, colOf(board, cell) + across),
  );
  if (cells.includes(OUTSIDE)) return board;
  return withPiece(game, withoutPiece(board, piece), { ...piece, cells });
};

/**
 * A board made of the given rows and columns of another, in which -1 stands for a new one. A wall that runs
 * from side to side goes on through what is new.
 * @type {(game: GameInfo, board: Board, rows: number[], cols: number[]) => {board: Board, placeOf: (cell: number) => number}}
 */
const rebuilt = (game, board, rows, cols) => {
  const size = { ...board, rows: rows.length, cols: cols.length };
  /** @type {(cell: number) => number} */
  const placeOf = (cell) => cellAt(size, rows.indexOf(rowOf(board, cell)), cols.indexOf(colOf(board, cell)));
  const kept = withoutPieceCells(game, board, (cell) => placeOf(cell) === OUTSIDE).pieces;
  const pieces = kept.map((it) => ({ ...it, cells: it.cells.map(placeOf) }));
  let tiles = "";
  for (const row of rows) {
    for (const col of cols) {
      const isNew = row < 0 || col < 0;
      const isWall =
        isNew &&
        (row >= 0 ? isWallLine(game, board, rowOf, row) : col >= 0 && isWallLine(game, board, colOf, col));
      const source = cellAt(board, Math.max(row, 0), Math.max(col, 0));
      const wall = isWall && wallPieceAt(game, board, source);
      if (wall) pieces.push({ ...wall, cells: [tiles.length] });
      tiles += isNew && !isWall ? game.empty : board.tiles[source];
    }
  }
  return { board: { ...size, tiles, pieces }, placeOf };
};

/** @type {(game: GameInfo, board: Board, cell: number) => Piece | undefined} */
const wallPieceAt = (game, board, cell) =>
  piecesAt(game, board, cell).find((it) => toolOfPiece(game, it)?.isWall);

/** @type {(game: GameInfo, board: Board, lineOf: typeof rowOf, line: number) => boolean} */
const isWallLine = (game, board, lineOf, line) =>
  [...board.tiles].every(
    (tile, cell) =>
      lineOf(board, cell) !== line ||
      (tile === game.wall && tile !== game.empty) ||
      wallPieceAt(game, board, cell),
  );

/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

/**
 * By one at most. Rows come and go at the top and columns at the right, inside any wall that is there.
 * @type {(game: GameInfo, board: Board, moreRows: number, moreCols: number) => ReturnType<typeof rebuilt>}
 */
export const resized = (game, board, moreRows, moreCols) => {
  const [rows, cols] = [upTo(board.rows), upTo(board.cols)];
  const top = Number(board.rows > 1 && isWallLine(game, board, rowOf, 0));
  const right = board.cols - Number(board.cols > 1 && isWallLine(game, board, colOf, board.cols - 1));
  if (moreRows > 0 && board.rows < game.maxSide) rows.splice(top, 0, -1);
  if (moreRows < 0 && board.rows > 1) rows.splice(top, 1);
  if (moreCols > 0 && board.cols < game.maxSide) cols.splice(right, 0, -1);
  if (moreCols < 0 && board.cols > 1) cols.splice(right - 1, 1);
  return rebuilt(game, board, rows, cols);
};

/** @type {(game: GameInfo, board: Board, down: number, across: number) => ReturnType<typeof rebuilt>} */
export const slid = (game, board, down, across) => {
  /** @type {(count: number, by: number) => number[]} */
  const lines = (count, by) => upTo(count).map((line) => (line - by < count ? line - by : -1));
  return rebuilt(game, board, lines(board.rows, down), lines(board.cols, across));
};

/**
 * The cells after `from` on a way to `to` that takes no diagonal step.
 * @type {(board: Board, from: number, to: number) => number[]}
 */
export const cellsBetween = (board, from, to) => {
  const cells = [];
  for (let cell = from; cell !== to; cells.push(cell)) {
    const down = rowOf(board, to) - rowOf(board, cell);
    const across = colOf(board, to) - colOf(board, cell);
    cell += Math.abs(across) >= Math.abs(down) ? Math.sign(across) : Math.sign(down) * board.cols;
  }
  return cells;
};

/** @type {(board: Board) => string[]} */
const contentsOf = ({ tiles, pieces }) => {
  const contents = [...tiles].map((tile) => [tile]);
  for (const { kind, id, cells } of pieces) for (const cell of cells) contents[cell].push(`${kind} ${id}`);
  return contents.map((things) => things.sort().join());
};

/** @type {(before: Board, after: Board) => number[]} */
export const changedCells = (before, after) => {
  const [old, now] = [before, after].map(contentsOf);
  return upTo(now.length).filter((cell) => old[cell] !== now[cell]);
};

/** @type {(game: GameInfo, board: Board) => number[]} */
export const drawnCells = (game, board) =>
  upTo(board.tiles.length).filter(
    (cell) =>
      board.tiles[cell] !== game.empty ||
      piecesAt(game, board, cell).some((it) => toolOfPiece(game, it)?.isListed !== false),
  );

/**
 * A scene's board, without its artwork.
 * @type {(scene: Board) => Board}
 */
export const boardOf = ({ game, rows, cols, tiles, pieces }) => ({ game, rows, cols, tiles, pieces });
