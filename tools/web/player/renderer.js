/** @import { DrawingStep, Placement, Point, Scene } from "#player/types.js" */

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

/** Plays back the artwork that levelsmith recorded for a scene, with one unit to a cell. */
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

  scenery() {
    this.#play(this.#drawings[this.scene.scenery]);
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
