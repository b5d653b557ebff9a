/**
 * Plays a game's playouts, as the driver prints them, by the page's module. Gives where they first differ, and the
 * outcomes that were met. It is sent to the browser as text, so it uses nothing from outside.
 */
export function comparePlayouts(game, { name, moduleData, playouts }) {
  const { layers, counted } = moduleData;
  const places = new Map(
    layers.flatMap((layer, at) => layer.map((it, index) => [it.name, [2 * at, index + 1]])),
  );
  const hasChance = counted.some((classes) => classes.some((first, value) => first !== value));
  // What chance has drawn is left out: with it, values of one class count as the same.
  const fits = ({ width, height, slots, values }, cells) =>
    cells.every((names, cell) => {
      const wanted = new Map(names.map((it) => places.get(it)));
      const first = ((cell % width) * height + Math.floor(cell / width)) * slots;
      return counted.every(
        (classes, slot) => classes[values[first + slot]] === classes[wanted.get(slot) ?? 0],
      );
    });
  const outcomes = [];
  for (const [level, { board, start, steps }] of playouts.entries()) {
    const scene = { ...board, moduleData };
    let position = game.start(scene);
    if (!fits(position, start)) return { fault: `${name}: the start of level ${level + 1}`, outcomes };
    for (const [index, [direction, outcome, after]] of steps.entries()) {
      const step = game.play(scene, position, { actor: 0, direction });
      if (step.outcome === "playing" || step.outcome === "won") position = step.frames.at(-1);
      const goOn = [step.outcome, outcome].every((it) => it === "playing" || it === "refused");
      if ((step.outcome !== outcome && !(hasChance && goOn)) || !fits(position, after))
        return {
          fault: `${name}: move ${index + 1} of level ${level + 1} is ${step.outcome}, for ${outcome}`,
          outcomes,
        };
      outcomes.push(outcome);
    }
  }
  return { outcomes };
}
