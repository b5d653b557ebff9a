/** @import { DrawingStep, Moment, Piece, Scene } from "./types.js" */
import { Brush } from "./artwork.js";
import { contextOf, element } from "./dom.js";
import { paintLaserMaze } from "./laser_painter.js";
import { rulesOf } from "./rules.js";
import { paintBird, paintSnakebird } from "./snakebird_painter.js";

/** @type {(brush: Brush, moment: Moment) => void} */
export const paintAction = (brush, moment) =>
  (brush.scene.game === "laser-maze" ? paintLaserMaze : paintSnakebird)(brush, moment);

/**
 * A brush for a new canvas whose longer side has about this many CSS pixels.
 * @type {(scene: Scene, drawings: DrawingStep[][], side: number) => Brush}
 */
const smallBrush = (scene, drawings, side) => {
  const { width, height } = scene.bounds;
  const scale = (side * Math.max(devicePixelRatio, 1.5)) / Math.max(width, height);
  const canvas = element("canvas", { "aria-hidden": "true" });
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  const brush = new Brush(contextOf(canvas), scene, drawings);
  brush.fit();
  return brush;
};

/** @type {(scene: Scene, drawings: DrawingStep[][]) => HTMLCanvasElement} */
export const thumbnail = (scene, drawings) => {
  const brush = smallBrush(scene, drawings, 180);
  const start = rulesOf(scene).start(scene);
  brush.scenery();
  paintAction(brush, { from: start, to: start, progress: 1, flash: 0, state: "still" });
  return brush.context.canvas;
};

/**
 * A short bird with the looks of one in the scene.
 * @type {(scene: Scene, drawings: DrawingStep[][], id: number) => HTMLCanvasElement}
 */
export const portrait = (scene, drawings, id) => {
  const brush = smallBrush(
    { ...scene, cols: 2, bounds: { x: -0.2, y: -0.25, width: 2.4, height: 1.3 } },
    drawings,
    60,
  );
  /** @type {Piece} */
  const bird = { kind: "bird", id, cells: [1, 0] };
  paintBird(brush, bird, bird, 1);
  return brush.context.canvas;
};
