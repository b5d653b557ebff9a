/** @import { DrawingStep, Moment, Point, Position, Scene } from "#player/types.js" */
import { Renderer } from "#player/renderer.js";
import { isStep } from "#player/controls.js";
import { contextOf } from "#player/dom.js";
import { gameOf } from "#player/games.js";
import { centreOf, shifted, turnsOf } from "#player/grid.js";

/** @typedef {{cell: number, direction: number}} Arrow A hint: beside the cell, or for an action round it. */
/** @typedef {{position: Position, state: Moment["state"], selected?: number, arrow?: Arrow}} Display */

const MOVE_MS = 120;
const FLASH_MS = 500;
const LARGEST_CELL_PX = 92;
const HINT_ARROW = "M-.26-.11H0V-.26L.3 0 0 .26V.11H-.26Z";
const HINT_RING = "M-.52 0a.52 .52 0 1 0 1.04 0a.52 .52 0 1 0-1.04 0";

/** The canvas on which a level is played. It draws only while something changes. */
export class BoardView {
  #canvas;
  #container;
  /** @type {DrawingStep[][]} */
  #drawings = [];
  #backdrop = document.createElement("canvas");
  /** @type {Renderer | undefined} */
  #renderer;
  /** @type {Display | undefined} */
  #display;
  /** @type {{from: Position, to: Position, start: number, end: number}[]} */
  #tweens = [];
  #request = 0;
  /** The container's size at the last layout. */
  #room = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} container The canvas is made as large as this allows.
   */
  constructor(canvas, container) {
    this.#canvas = canvas;
    this.#container = container;
    new ResizeObserver(() => this.#layOut()).observe(container);
  }

  /**
   * @param {Scene} scene
   * @param {DrawingStep[][]} drawings
   */
  load(scene, drawings) {
    this.#drawings = drawings;
    this.#renderer = new Renderer(contextOf(this.#canvas), scene, this.#drawings);
    this.#display = undefined;
    this.#tweens = [];
    this.#layOut();
  }

  /**
   * Plays the frames, if there are any, and comes to rest on the display. Returns the milliseconds until then.
   * @param {Display} display
   * @param {Position[]} frames
   */
  show(display, frames) {
    const now = performance.now();
    let from = this.#display?.position ?? display.position;
    if (from !== display.position) this.#tweens = [];
    this.#display = display;
    const game = this.#renderer && gameOf(this.#renderer.scene);
    let end = now;
    for (const to of matchMedia("(prefers-reduced-motion: reduce)").matches ? [] : frames) {
      const start = end;
      end += (start > now && game?.frameMs?.(from, to)) || MOVE_MS;
      this.#tweens.push({ from, to, start, end });
      from = to;
    }
    // The words round the board may just have changed, and the observer would tell only with the next frame.
    if (this.#room !== this.#roomNow) this.#layOut();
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
    const bounds = this.#renderer?.scene.bounds ?? box;
    return {
      x: bounds.x + ((x - box.x) / box.width) * bounds.width,
      y: bounds.y + ((y - box.y) / box.height) * bounds.height,
    };
  }

  get #roomNow() {
    return `${this.#container.clientWidth} ${this.#container.clientHeight}`;
  }

  #layOut() {
    if (!this.#renderer || this.#container.clientWidth === 0) return;
    this.#room = this.#roomNow;
    const { scene } = this.#renderer;
    const { width, height } = scene.bounds;
    const cell = Math.min(
      this.#container.clientWidth / width,
      this.#container.clientHeight / height,
      LARGEST_CELL_PX,
    );
    this.#canvas.style.width = `${width * cell}px`;
    this.#canvas.style.height = `${height * cell}px`;
    const [across, down] = [width, height].map((side) =>
      Math.max(1, Math.round(side * cell * devicePixelRatio)),
    );
    // Setting a size, even the same, makes a new bitmap.
    for (const canvas of [this.#canvas, this.#backdrop]) {
      if (canvas.width !== across || canvas.height !== down)
        Object.assign(canvas, { width: across, height: down });
    }
    const backdrop = new Renderer(contextOf(this.#backdrop), scene, this.#drawings);
    backdrop.fit();
    backdrop.scenery();
    this.#draw();
  }

  #draw() {
    cancelAnimationFrame(this.#request);
    const renderer = this.#renderer;
    if (!renderer || !this.#display) return;
    const { position, state, selected, arrow } = this.#display;
    const now = performance.now();
    const tween = this.#tweens.find(({ end }) => now < end);
    const flash = Math.min(1, Math.max(0, 1 - (now - (this.#tweens.at(-1)?.end ?? -Infinity)) / FLASH_MS));
    const progress = tween ? (now - tween.start) / (tween.end - tween.start) : 1;

    renderer.context.resetTransform();
    renderer.context.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    renderer.context.drawImage(this.#backdrop, 0, 0);
    renderer.fit();
    gameOf(renderer.scene).paint(renderer, {
      from: tween?.from ?? position,
      to: tween?.to ?? position,
      progress,
      flash,
      state,
      selected,
    });
    if (arrow && !tween) paintArrow(renderer, arrow);
    if (flash > 0) this.#request = requestAnimationFrame(() => this.#draw());
  }
}

/** @type {(renderer: Renderer, arrow: Arrow) => void} */
const paintArrow = (renderer, { cell, direction }) => {
  if (!isStep(direction)) {
    return renderer.placed(centreOf(renderer.scene, cell), () => {
      renderer.stroke(new Path2D(HINT_RING), "#262b38", 0.2);
      renderer.stroke(new Path2D(HINT_RING), "#ffffff", 0.09);
    });
  }
  const arrow = new Path2D(HINT_ARROW);
  renderer.placed(
    { ...shifted(centreOf(renderer.scene, cell), direction, 1), turns: turnsOf(direction) },
    () => {
      renderer.stroke(arrow, "#262b38", 0.13);
      renderer.fill(arrow, "#ffffff");
    },
  );
};
