/** @import { DrawingStep, Placement, Point, Rect, Scene } from "#player/types.js" */

const CELL = { x: -0.5, y: -0.5, width: 1, height: 1 };
const LARGEST_PIXEL_ART = 48;

/** @type {(image: HTMLImageElement) => boolean} */
const isPixelArt = (image) =>
  image.naturalWidth <= LARGEST_PIXEL_ART && !image.src.startsWith("data:image/svg");

/** @type {WeakMap<DrawingStep, Path2D>} */
const parsedPaths = new WeakMap();

/** @type {(step: DrawingStep, data: string) => Path2D} */
const pathOf = (step, data) => {
  const path = parsedPaths.get(step) ?? new Path2D(data);
  parsedPaths.set(step, path);
  return path;
};

/** @type {(points: Point[]) => Path2D} */
export const polyline = (points) => {
  const path = new Path2D();
  path.moveTo(points[0].x, points[0].y);
  // Browsers draw no round cap on a line without length.
  path.lineTo(points[0].x + 0.001, points[0].y);
  for (const { x, y } of points.slice(1)) path.lineTo(x, y);
  return path;
};

/** Plays back the artwork that was recorded for a scene, or a designer's pictures, with one unit to a cell. */
export class Renderer {
  #drawings;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Scene} scene
   * @param {DrawingStep[][]} drawings
   */
  constructor(context, scene, drawings) {
    this.context = context;
    this.scene = scene;
    this.#drawings = drawings;
  }

  /** Sets the units so that the scene's bounds fill the canvas. */
  fit() {
    const { x, y, width, height } = this.scene.bounds;
    const across = this.context.canvas.width / width;
    const down = this.context.canvas.height / height;
    this.context.setTransform(across, 0, 0, down, -x * across, -y * down);
    this.context.lineCap = "round";
    this.context.lineJoin = "round";
  }

  /** The game's own shows wherever a part has no picture. */
  scenery() {
    const { context } = this;
    const { bounds, scenery, looks, ground = [] } = this.scene;
    const { x, y, width, height } = bounds;
    context.clearRect(x, y, width, height);
    if (!looks) return this.#play(this.#drawings[scenery]);
    const { imageOf, backdrop, colour, empty, hasPlainBackdrop } = looks;
    context.fillStyle = colour ?? "transparent";
    context.fillRect(x, y, width, height);
    if (backdrop) this.#fitted(backdrop, bounds, Math.max);
    const lacking = ground.filter(([name]) => !imageOf(name) && !(name === empty && (backdrop || colour)));
    if (lacking.length > 0 || ground.length === 0)
      this.#play(this.#drawings[scenery].slice(hasPlainBackdrop ? 1 : 0));
    const kept = new Set(lacking.filter(([name]) => name !== empty).map(([, ...cell]) => String(cell)));
    for (const [name, col, row] of ground) if (!kept.has(String([col, row]))) this.tile(name, col, row);
  }

  /**
   * Fills a cell with the designer's picture, to whole pixels so that no seam shows. Returns whether there is one.
   * @param {string} name
   * @param {number} col
   * @param {number} row
   */
  tile(name, col, row) {
    const image = this.scene.looks?.imageOf(name);
    if (!image) return false;
    const { a, d, e, f } = this.context.getTransform();
    const [x, right] = [col, col + 1].map((edge) => (Math.round(edge * a + e) - e) / a);
    const [y, bottom] = [row, row + 1].map((edge) => (Math.round(edge * d + f) - f) / d);
    this.#image(image, { x, y, width: right - x, height: bottom - y });
    return true;
  }

  /**
   * Draws the first of these that the designer has a picture for, within a cell. Returns whether there is one.
   * @param {string[]} names
   * @param {Placement} placement
   */
  picture(names, placement) {
    const image = names.map((name) => this.scene.looks?.imageOf(name)).find(Boolean);
    if (image) this.placed(placement, () => this.#fitted(image, CELL, Math.min));
    return Boolean(image);
  }

  /**
   * @param {string} name
   * @param {Placement} placement
   */
  sprite(name, placement) {
    this.drawing(this.scene.sprites[name], placement);
  }

  /**
   * @param {number} index
   * @param {Placement} placement
   */
  drawing(index, placement) {
    this.placed(placement, () => this.#play(this.#drawings[index]));
  }

  /**
   * Draws another path with the pens of a sprite.
   * @param {string} name
   * @param {Path2D} path
   */
  trace(name, path) {
    for (const step of this.#drawings[this.scene.sprites[name]]) {
      if ("stroke" in step) this.stroke(path, step.colour, step.width);
    }
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width
   */
  stroke(path, colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(path);
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   */
  fill(path, colour) {
    this.context.fillStyle = colour;
    this.context.fill(path);
  }

  /**
   * Whatever `draw` changes in the context is undone afterwards.
   * @param {Placement} placement
   * @param {() => void} draw
   */
  placed(placement, draw) {
    this.#push(placement);
    draw();
    this.context.restore();
  }

  /**
   * Keeps the image's shape.
   * @param {HTMLImageElement} image
   * @param {Rect} area
   * @param {(across: number, down: number) => number} scaleOf The lesser fits it in, and the greater covers all.
   */
  #fitted(image, area, scaleOf) {
    const scale = scaleOf(area.width / image.naturalWidth, area.height / image.naturalHeight);
    const [width, height] = [scale * image.naturalWidth, scale * image.naturalHeight];
    const [x, y] = [area.x + (area.width - width) / 2, area.y + (area.height - height) / 2];
    this.#image(image, { x, y, width, height });
  }

  /** @param {HTMLImageElement} image @param {Rect} area */
  #image(image, { x, y, width, height }) {
    const { a, b } = this.context.getTransform();
    const isEnlarged = Math.hypot(a, b) * width > image.naturalWidth;
    this.context.imageSmoothingEnabled = !(isEnlarged && isPixelArt(image));
    this.context.imageSmoothingQuality = "high";
    this.context.drawImage(image, x, y, width, height);
  }

  /** @param {Placement} placement */
  #push({ x, y, scale = 1, turns = 0, flipped = false }) {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(turns * 2 * Math.PI);
    this.context.scale(scale, flipped ? -scale : scale);
  }

  /** @param {DrawingStep[]} steps */
  #play(steps) {
    for (const step of steps) {
      if ("fill" in step) this.fill(pathOf(step, step.fill), step.colour);
      else if ("stroke" in step) this.stroke(pathOf(step, step.stroke), step.colour, step.width);
      else if ("clip" in step) this.context.clip(pathOf(step, step.clip));
      else if ("push" in step) this.#push(step.push);
      else this.context.restore();
    }
  }
}
