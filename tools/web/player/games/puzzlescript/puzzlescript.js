/** @import { Actor, Game } from "#player/types.js" */
/** @import { Renderer } from "#player/renderer.js" */
/** @import { ScriptObject } from "#player/games/puzzlescript/rulebook.js" */
/** @import { Position } from "#player/games/puzzlescript/rules.js" */
import { contextOf, element } from "#player/dom.js";
import { cellsWith } from "#player/games/puzzlescript/rulebook.js";
import { cues, play, start } from "#player/games/puzzlescript/rules.js";

const SIDE = 5;
const AGAIN_MS = 80;

/** @type {{position: Position, image: HTMLCanvasElement} | undefined} */
let lastDrawn;

/**
 * With a pixel for each of the sprites'.
 * @type {(position: Position) => HTMLCanvasElement}
 */
const imageOf = ({ rules, width, height, slots, values }) => {
  const image = new ImageData(width * SIDE, height * SIDE);
  const bytes = new DataView(image.data.buffer);
  for (let place = 0; place < values.length; place += 2) {
    const cell = Math.floor(place / slots);
    const corner = ((cell % height) * image.width + Math.floor(cell / height)) * SIDE;
    rules.layers[(place % slots) / 2][values[place] - 1]?.pixels.forEach((rgb, at) => {
      if (rgb >= 0)
        bytes.setUint32(4 * (corner + Math.floor(at / SIDE) * image.width + (at % SIDE)), rgb * 256 + 255);
    });
  }
  const canvas = element("canvas", { width: String(image.width), height: String(image.height) });
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
};

/** @type {WeakMap<ScriptObject, HTMLCanvasElement>} */
const spriteImages = new WeakMap();

/**
 * An object at a time, as a picture may lie between two sprites.
 * @type {(renderer: Renderer, position: Position) => void}
 */
const paintWithPictures = (renderer, position) => {
  const { rules, height, slots, values } = position;
  for (let place = 0; place < values.length; place += 2) {
    const object = rules.layers[(place % slots) / 2][values[place] - 1];
    const cell = Math.floor(place / slots);
    const [col, row] = [Math.floor(cell / height), cell % height];
    if (!object || renderer.tile(object.name, col, row)) continue;
    const alone = () => new Uint16Array(slots).fill(values[place], place % slots, (place % slots) + 1);
    const image = spriteImages.get(object) ?? imageOf({ ...position, width: 1, height: 1, values: alone() });
    spriteImages.set(object, image);
    renderer.context.imageSmoothingEnabled = false;
    renderer.context.drawImage(image, col, row, 1, 1);
  }
};

/** @type {(renderer: Renderer, position: Position) => void} */
const paintPosition = (renderer, position) => {
  const { context, scene } = renderer;
  if (Object.keys(scene.looks?.pictures ?? {}).length > 0) return paintWithPictures(renderer, position);
  if (lastDrawn?.position !== position) lastDrawn = { position, image: imageOf(position) };
  context.imageSmoothingEnabled = context.getTransform().a < 2 * SIDE;
  context.drawImage(lastDrawn.image, 0, 0, position.width, position.height);
};

/** @type {(position: Position) => Actor[]} */
const playersOf = (position) =>
  cellsWith(position, position.rules.player).map((cell) => ({
    id: 0,
    name: "player",
    cells: [(cell % position.height) * position.width + Math.floor(cell / position.height)],
  }));

/**
 * How it differs from the start, but for decoration, which would only keep a hint from finding its way.
 * @type {(position: Position) => string}
 */
const keyOf = ({ rules, slots, values, start: { values: first } }) => {
  let key = "";
  for (let place = 0; place < values.length; place += 2) {
    if (values[place] === first[place]) continue;
    const layer = rules.layers[(place % slots) / 2];
    const [now, then] = [values[place], first[place]].map((value) => layer[value - 1]?.standIn ?? 0);
    if (now !== then) key += `${place}:${now} `;
  }
  return key;
};

/** @type {Game<Position>} */
export default {
  start,
  play,
  cues,
  keyOf,
  // All players move at once, and keys still start turns when there is none.
  actors(position) {
    const cells = playersOf(position).map((player) => player.cells[0]);
    return [{ id: 0, name: "player", cells: cells.length > 0 ? cells : [0] }];
  },
  pieces: playersOf,
  paint: (renderer, { to }) => paintPosition(renderer, to),
  frameMs: () => AGAIN_MS,
  hintMs: 1500,
  aim: (board) => start(board).rules.aim,
};
