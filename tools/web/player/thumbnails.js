/** @import { DrawingStep, Scene } from "#player/types.js" */
import { Brush } from "#player/artwork.js";
import { contextOf, element } from "#player/dom.js";
import { gameOf } from "#player/games.js";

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
  const start = gameOf(scene).start(scene);
  brush.scenery();
  gameOf(scene).paint(brush, { from: start, to: start, progress: 1, flash: 0, state: "still" });
  return brush.context.canvas;
};

/** @type {(scene: Scene, drawings: DrawingStep[][], actor: number) => HTMLCanvasElement} */
export const portrait = (scene, drawings, actor) => {
  const bounds = { x: -0.2, y: -0.25, width: 2.4, height: 1.3 };
  const brush = smallBrush({ ...scene, cols: 2, bounds }, drawings, 60);
  gameOf(scene).choice?.paintPortrait(brush, actor);
  return brush.context.canvas;
};
