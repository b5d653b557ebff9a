/** @import { Board } from "#player/types.js" */
/** @import { Drafts } from "#workbench/drafts.js" */
/** @import { Draft, Picture, Tool } from "#workbench/types.js" */
import { BoardView } from "#player/board_view.js";
import { byId, element, part } from "#player/dom.js";
import { graphGame } from "#player/graph_game.js";
import { OUTSIDE, cellAt, colOf, neighbour, rowOf } from "#player/grid.js";
import {
  cellsBetween,
  changedCells,
  erased,
  moved,
  nounAt,
  painted,
  resized,
  slid,
} from "#workbench/boards.js";
import { isSame } from "#workbench/drafts.js";
import { cellMark, gridMarks, lockMarks, setLayer, viewBoxOf } from "#workbench/overlay.js";
import { ask } from "#workbench/server.js";
import { emptyPicture, sketchOfCell } from "#workbench/sketch.js";
import { button, framed, onClick } from "#workbench/widgets.js";

/** @typedef {Tool | "move" | "lock" | "erase"} AnyTool */

const PATIENCE_MS = 400;

/** @type {(tool: AnyTool) => string} */
const adviceFor = (tool) => {
  if (tool === "move") return "Drag a piece or a tile to move it.";
  if (tool === "lock") return "Drag over the cells that suggestions must leave alone; again to free them.";
  if (tool === "erase") return "";
  if (tool.shape === "line") return `Drag from the ${tool.noun}'s head to its tail.`;
  if (tool.shape === "area") return `Drag over the cells of one ${tool.noun}.`;
  return tool.unique
    ? `Click to place the ${tool.noun}.`
    : "Click or drag to paint. The right button erases.";
};

/** The palette, and the board as it is drawn on. */
export class Editor {
  view = new BoardView(byId("board", HTMLCanvasElement), part("board-frame"));
  /** While another part plays on the board. */
  isLent = false;
  #drafts;
  /** @type {AnyTool} */
  #tool = "move";
  /** @type {Map<AnyTool, HTMLElement>} */
  #buttons = new Map();
  /** @type {{base: Draft, tool: AnyTool, path: number[]} | undefined} */
  #stroke;
  #cursor = 0;
  #isFetching = false;
  /** Whether the server has failed to send the last picture in good time. */
  #isAlone = false;
  /** @type {Board | undefined} The one whose picture is on the canvas. */
  #pictured;

  /** @param {Drafts} drafts */
  constructor(drafts) {
    this.#drafts = drafts;
    onClick("tool-move", () => this.select("move"));
    onClick("tool-lock", () => this.select("lock"));
    onClick("fewer-rows", () => this.resize(-1, 0));
    onClick("more-rows", () => this.resize(1, 0));
    onClick("fewer-cols", () => this.resize(0, -1));
    onClick("more-cols", () => this.resize(0, 1));
    this.#listenToPointer();
    drafts.listen((before) => {
      const { board, current } = drafts;
      if (board.game !== before?.level.board.game) this.#fillPalette();
      part("rows").textContent = String(board.rows);
      part("cols").textContent = String(board.cols);
      setLayer("locks", lockMarks(board, current.locked));
      const old = before?.level.board ?? board;
      const [row, col] = [rowOf(old, this.#cursor), colOf(old, this.#cursor)];
      this.#point(cellAt(board, Math.min(row, board.rows - 1), Math.min(col, board.cols - 1)));
      if (!isSame(board, before?.level.board)) this.redraw();
    });
  }

  /** Those of the palette. */
  get tools() {
    return this.#drafts.game.tools.filter(({ isListed }) => isListed !== false);
  }

  /** The line below the board. */
  advise(text = adviceFor(this.#tool)) {
    part("advice").textContent = text;
  }

  lend() {
    this.isLent = true;
    this.#pictured = undefined;
  }

  /** @param {AnyTool} tool */
  select(tool) {
    this.#tool = tool;
    for (const [it, its] of this.#buttons) its.setAttribute("aria-pressed", String(it === this.#tool));
    this.advise();
    this.endStroke();
  }

  /** @param {number} moreRows @param {number} moreCols */
  resize(moreRows, moreCols) {
    this.#rebuild(resized(this.#drafts.game, this.#drafts.board, moreRows, moreCols));
  }

  /** @param {number} direction */
  slide(direction) {
    this.#rebuild(
      slid(this.#drafts.game, this.#drafts.board, [-1, 0, 1, 0][direction], [0, 1, 0, -1][direction]),
    );
  }

  /**
   * @param {number} direction
   * @param {boolean} drags
   */
  moveCursor(direction, drags) {
    const next = neighbour(this.#drafts.board, this.#cursor, direction);
    if (drags && !this.#stroke) this.#begin(this.#tool);
    if (!drags) this.endStroke();
    if (next !== OUTSIDE) this.#reach(next);
  }

  /** @param {AnyTool} tool */
  dab(tool = this.#tool) {
    this.#begin(tool);
    this.endStroke();
  }

  endStroke() {
    this.#stroke = undefined;
  }

  /** One picture is fetched at a time, always of the newest board. */
  async redraw() {
    if (this.#isAlone) this.#sketch();
    if (this.#isFetching) return;
    this.#isFetching = true;
    const { board } = this.#drafts;
    const late = setTimeout(() => this.#sketch(), PATIENCE_MS);
    try {
      /** @type {Picture} */
      const picture = await ask("picture", { board });
      this.#isAlone = false;
      this.#pictured = this.isLent ? undefined : board;
      if (!this.isLent) this.#show(picture);
    } catch (error) {
      this.#sketch();
      if (part("offline").hidden) throw error;
    } finally {
      clearTimeout(late);
      this.#isFetching = false;
    }
    if (board !== this.#drafts.board) this.redraw();
  }

  /** Draws what differs from the last picture, or all of a board of another size. */
  #sketch() {
    if (this.isLent) return;
    this.#isAlone = true;
    const { game, board } = this.#drafts;
    const old = this.#pictured;
    const fits = old?.game === board.game && old.rows === board.rows && old.cols === board.cols;
    if (!fits) {
      this.#pictured = undefined;
      this.#show(emptyPicture(board));
    }
    const cells = fits ? changedCells(old, board) : [...board.tiles].map((_, cell) => cell);
    setLayer(
      "sketch",
      cells.flatMap((cell) => sketchOfCell(game, board, cell)),
    );
    part("board").dataset.tiles = board.tiles;
  }

  /** @param {Picture} picture */
  #show({ scene, drawings }) {
    this.view.load(scene, drawings);
    this.view.show({ position: graphGame.start(scene), state: "still" }, []);
    byId("overlay", SVGSVGElement).setAttribute("viewBox", viewBoxOf(scene.bounds));
    setLayer("sketch", []);
    setLayer("grid", gridMarks(scene));
    part("board").dataset.tiles = scene.tiles;
  }

  /** @param {{board: Board, placeOf: (cell: number) => number}} rebuilt */
  #rebuild({ board, placeOf }) {
    const { level, locked } = this.#drafts.current;
    this.#drafts.change({
      level: { ...level, board },
      locked: locked.map(placeOf).filter((it) => it !== OUTSIDE),
    });
  }

  #fillPalette() {
    const { title, wall, empty } = this.#drafts.game;
    const tools = this.tools;
    const buttons = tools.map((tool, index) => {
      const key = index < 10 ? String((index + 1) % 10) : "";
      const parts = [framed(tool.icon, 40), element("span", {}, tool.noun), element("kbd", {}, key)];
      return button({ "data-tool": tool.noun, "aria-keyshortcuts": key }, () => this.select(tool), ...parts);
    });
    part("tools").replaceChildren(...buttons);
    part("game-title").textContent = title;
    this.#buttons = new Map(tools.map((tool, index) => [tool, buttons[index]]));
    this.#buttons.set("move", part("tool-move")).set("lock", part("tool-lock"));
    this.select(
      tools.find(({ tile, isWall }) => isWall ?? (tile === wall && tile !== empty)) ?? tools[1] ?? tools[0],
    );
  }

  /** @param {AnyTool} tool */
  #begin(tool) {
    this.#stroke = { base: this.#drafts.current, tool, path: [this.#cursor] };
    this.#reach(this.#cursor);
  }

  /** The stroke is made anew on the board that it began on. @param {number} cell */
  #reach(cell) {
    const stroke = this.#stroke;
    const { game, board } = this.#drafts;
    stroke?.path.push(...cellsBetween(board, this.#cursor, cell));
    this.#point(cell);
    if (!stroke) return;
    const { base, tool, path } = stroke;
    if (tool === "lock") {
      const others = base.locked.filter((it) => !path.includes(it));
      this.#drafts.change(
        { locked: base.locked.includes(path[0]) ? others : [...others, ...new Set(path)] },
        stroke,
      );
    } else if (tool === "erase") {
      this.#drafts.changeLevel({ board: erased(game, base.level.board, path) }, stroke);
    } else {
      const from = base.level.board;
      const to = tool === "move" ? moved(game, from, path[0], cell) : painted(game, from, tool, path);
      this.#drafts.changeLevel({ board: to }, stroke);
    }
  }

  /** @param {number} cell */
  #point(cell) {
    const { game, board } = this.#drafts;
    this.#cursor = cell;
    setLayer("cursor", [cellMark(board, cell, "halo", 0.02), cellMark(board, cell, "", 0.02)]);
    part("pointed").textContent =
      `Row ${rowOf(board, cell) + 1}, column ${colOf(board, cell) + 1}: ${nounAt(game, board, cell)}`;
  }

  #listenToPointer() {
    const canvas = part("board");
    /** @type {(event: PointerEvent) => number} */
    const cellOf = ({ clientX, clientY }) => {
      const { x, y } = this.view.locate({ x: clientX, y: clientY });
      return this.isLent ? OUTSIDE : cellAt(this.#drafts.board, Math.floor(y), Math.floor(x));
    };
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
      if (cellOf(event) === OUTSIDE || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      this.#point(cellOf(event));
      this.#begin(event.button === 2 ? "erase" : this.#tool);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons === 0) this.endStroke();
      if (![OUTSIDE, this.#cursor].includes(cellOf(event))) this.#reach(cellOf(event));
    });
    canvas.addEventListener("lostpointercapture", () => this.endStroke());
  }
}
