/** @import { DrawingStep, Scene } from "#player/types.js" */
import { Renderer } from "#player/renderer.js";
import { contextOf, element } from "#player/dom.js";
import { gameOf } from "#player/games.js";

/**
 * A renderer for a new canvas whose longer side has about this many CSS pixels.
 * @type {(scene: Scene, drawings: DrawingStep[][], side: number) => Renderer}
 */
const smallRenderer = (scene, drawings, side) => {
  const { width, height } = scene.bounds;
  const scale = (side * Math.max(devicePixelRatio, 1.5)) / Math.max(width, height);
  const canvas = element("canvas", { "aria-hidden": "true" });
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  const renderer = new Renderer(contextOf(canvas), scene, drawings);
  renderer.fit();
  return renderer;
};

/** @type {(scene: Scene, drawings: DrawingStep[][], side?: number) => HTMLCanvasElement} */
export const thumbnail = (scene, drawings, side = 180) => {
  const renderer = smallRenderer(scene, drawings, side);
  const start = gameOf(scene).start(scene);
  renderer.scenery();
  gameOf(scene).paint(renderer, { from: start, to: start, progress: 1, flash: 0, state: "still" });
  return renderer.context.canvas;
};

/** @type {(scene: Scene, drawings: DrawingStep[][], actor: number) => HTMLCanvasElement} */
export const portrait = (scene, drawings, actor) => {
  const bounds = { x: -0.2, y: -0.25, width: 2.4, height: 1.3 };
  const renderer = smallRenderer({ ...scene, cols: 2, bounds }, drawings, 60);
  gameOf(scene).choice?.paintPortrait(renderer, actor);
  return renderer.context.canvas;
};
