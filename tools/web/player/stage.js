/** @import { DrawingStep, Moment, Point, Position, Scene } from "#player/types.js" */
import { Brush } from "#player/artwork.js";
import { contextOf } from "#player/dom.js";
import { gameOf } from "#player/games.js";
import { centreOf, shifted, turnsOf } from "#player/grid.js";

/** @typedef {{cell: number, direction: number}} Arrow A hint, drawn beside the cell. */
/** @typedef {{position: Position, state: Moment["state"], selected?: number, arrow?: Arrow}} Tableau */

const MOVE_MS = 120;
const FLASH_MS = 500;
const LARGEST_CELL_PX = 92;
const HINT_ARROW = "M-.26-.11H0V-.26L.3 0 0 .26V.11H-.26Z";

/** The canvas on which a level is played. It draws only while something changes. */
export class Stage {
  #canvas;
  #room;
  #drawings;
  #backdrop = document.createElement("canvas");
  /** @type {Brush | undefined} */
  #brush;
  /** @type {Tableau | undefined} */
  #tableau;
  /** @type {{from: Position, to: Position, start: number, end: number}[]} */
  #tweens = [];
  #request = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} room The canvas is made as large as this allows.
   * @param {DrawingStep[][]} drawings
   */
  constructor(canvas, room, drawings) {
    this.#canvas = canvas;
    this.#room = room;
    this.#drawings = drawings;
    new ResizeObserver(() => this.#layOut()).observe(room);
  }

  /** @param {Scene} scene */
  load(scene) {
    this.#brush = new Brush(contextOf(this.#canvas), scene, this.#drawings);
    this.#tableau = undefined;
    this.#tweens = [];
    this.#layOut();
  }

  /**
   * Plays the frames, if there are any, and comes to rest on the tableau. Returns the milliseconds until then.
   * @param {Tableau} tableau
   * @param {Position[]} frames
   */
  show(tableau, frames) {
    const now = performance.now();
    let from = this.#tableau?.position ?? tableau.position;
    if (from !== tableau.position) this.#tweens = [];
    this.#tableau = tableau;
    const game = this.#brush && gameOf(this.#brush.scene);
    let end = now;
    for (const to of matchMedia("(prefers-reduced-motion: reduce)").matches ? [] : frames) {
      const start = end;
      end += (start > now && game?.frameMs?.(from, to)) || MOVE_MS;
      this.#tweens.push({ from, to, start, end });
      from = to;
    }
    this.#draw();
    return end - now;
  }

  /**
   * From the window's pixels to the board's units.
   * @param {Point} point
   * @returns {Point}
   */
  locate({ x, y }) {
    const box = this.#canvas.getBoundingClientRect();
    const bounds = this.#brush?.scene.bounds ?? box;
    return {
      x: bounds.x + ((x - box.x) / box.width) * bounds.width,
      y: bounds.y + ((y - box.y) / box.height) * bounds.height,
    };
  }

  #layOut() {
    if (!this.#brush || this.#room.clientWidth === 0) return;
    const { scene } = this.#brush;
    const { width, height } = scene.bounds;
    const cell = Math.min(this.#room.clientWidth / width, this.#room.clientHeight / height, LARGEST_CELL_PX);
    this.#canvas.style.width = `${width * cell}px`;
    this.#canvas.style.height = `${height * cell}px`;
    for (const canvas of [this.#canvas, this.#backdrop]) {
      canvas.width = Math.max(1, Math.round(width * cell * devicePixelRatio));
      canvas.height = Math.max(1, Math.round(height * cell * devicePixelRatio));
    }
    const backdrop = new Brush(contextOf(this.#backdrop), scene, this.#drawings);
    backdrop.fit();
    backdrop.scenery();
    this.#draw();
  }

  #draw() {
    cancelAnimationFrame(this.#request);
    const brush = this.#brush;
    if (!brush || !this.#tableau) return;
    const { position, state, selected, arrow } = this.#tableau;
    const now = performance.now();
    const tween = this.#tweens.find(({ end }) => now < end);
    const flash = Math.min(1, Math.max(0, 1 - (now - (this.#tweens.at(-1)?.end ?? -Infinity)) / FLASH_MS));
    const progress = tween ? (now - tween.start) / (tween.end - tween.start) : 1;

    brush.context.resetTransform();
    brush.context.drawImage(this.#backdrop, 0, 0);
    brush.fit();
    gameOf(brush.scene).paint(brush, {
      from: tween?.from ?? position,
      to: tween?.to ?? position,
      progress,
      flash,
      state,
      selected,
    });
    if (arrow && !tween) paintArrow(brush, arrow);
    if (flash > 0) this.#request = requestAnimationFrame(() => this.#draw());
  }
}

/** @type {(brush: Brush, arrow: Arrow) => void} */
const paintArrow = (brush, { cell, direction }) => {
  const arrow = new Path2D(HINT_ARROW);
  brush.placed({ ...shifted(centreOf(brush.scene, cell), direction, 1), turns: turnsOf(direction) }, () => {
    brush.stroke(arrow, "#262b38", 0.13);
    brush.fill(arrow, "#ffffff");
  });
};
