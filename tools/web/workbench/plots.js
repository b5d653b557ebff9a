/** @import { Card } from "#workbench/types.js" */
import { counted } from "#player/dom.js";
import { shape, titleOf } from "#workbench/widgets.js";

const BANDS = ["beginner", "easy", "medium", "hard", "expert"];

/** @type {(difficulty: number) => string} */
const bandOf = (difficulty) => BANDS[Math.min(4, Math.floor(difficulty / 20))];

/** @type {(x: number, y: number, anchor: string, text: string | number) => SVGElement} */
const label = (x, y, anchor, text) => shape("text", { x, y, "text-anchor": anchor }, String(text));

/**
 * Length across and difficulty up, 240 by 190 units.
 * @type {(points: number[][]) => SVGElement[]}
 */
export const scatterPlot = (points) => {
  const longest = 10 * Math.ceil(points.reduce((most, [length]) => Math.max(most, length), 10) / 10);
  /** @type {(length: number) => number} */
  const x = (length) => 28 + (202 * length) / longest;
  /** @type {(difficulty: number) => number} */
  const y = (difficulty) => 166 - 1.45 * difficulty;
  return [
    label(0, 9, "start", "difficulty"),
    ...[0, 20, 40, 60, 80, 100].flatMap((it) => [
      shape("path", { d: `M28 ${y(it)}H234` }),
      label(22, y(it) + 4, "end", it),
    ]),
    label(x(0), 182, "middle", 0),
    label(x(longest / 2), 182, "middle", "moves"),
    label(x(longest), 182, "middle", longest),
    ...points.map(([length, difficulty, levels]) =>
      shape(
        "circle",
        { cx: x(length), cy: y(difficulty), r: 2.6 + Math.log10(levels), "data-band": bandOf(difficulty) },
        shape("title", {}, `${counted(levels, "level")}: ${length} moves, difficulty ${difficulty}`),
      ),
    ),
  ];
};

/**
 * A bar for each place, with a gap between worlds, 1000 by 100 units.
 * @type {(places: {world: string}[], cards: Card[]) => SVGElement[]}
 */
export const curvePlot = (places, cards) => {
  const opens = places.map(({ world }, index) => index > 0 && world !== places[index - 1].world);
  const width = Math.min(40, 1000 / (places.length + opens.filter(Boolean).length / 2));
  const hardest = Math.max(20, ...cards.map(({ difficulty }) => difficulty ?? 0));
  let x = -width;
  return cards.map((card, index) => {
    const height = 4 + (96 * (card.difficulty ?? 0)) / hardest;
    x += width * (opens[index] ? 1.5 : 1);
    const title = shape("title", {}, `${index + 1}. ${titleOf(card)}: difficulty ${card.difficulty}`);
    return shape(
      "rect",
      { x, y: 100 - height, width: 0.85 * width, height, rx: 2, "data-band": card.band ?? "" },
      title,
    );
  });
};
