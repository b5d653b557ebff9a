// The rules and the credits.

/** @import { Pack } from "#player/types.js" */
import { byId, element, part } from "#player/dom.js";
import { games } from "#player/games.js";
import { worded } from "#player/theme.js";
import { thumbnail } from "#player/thumbnails.js";

/** @type {(pack: Pack, names: string[]) => void} For these of its games. */
export const showHelp = (pack, names) => {
  /** For a game that brings no examples. @type {(name: string) => HTMLElement[]} */
  const aimOf = (name) => {
    const scene = pack.levels.find((level) => level.scene.game === name)?.scene;
    return scene && games[name] && pack.games[name].examples.length === 0
      ? [element("p", {}, worded(games[name].aim(scene)))]
      : [];
  };
  const sections = names.flatMap((name) => [
    ...(Object.keys(pack.games).length > 1 ? [element("h3", {}, worded(pack.games[name].title))] : []),
    ...aimOf(name),
    ...pack.games[name].examples.map(({ scene, text }) =>
      element("div", { class: "example" }, thumbnail(scene, pack.drawings), element("p", {}, worded(text))),
    ),
  ]);
  part("examples").replaceChildren(...sections);
  part("about-games").textContent = worded([...new Set(names.map((name) => games[name]?.help))].join(" "));
  part("about-actions").hidden = !pack.levels.some(
    ({ scene }) => scene.actions && names.includes(scene.game),
  );
  part("about-best").hidden = pack.levels.every(({ isParProved }) => isParProved);
  part("about-hints").hidden = !pack.theme.hasHints;
  part("about-solution").hidden = !pack.theme.hasSolutionButton;
  part("about-mute").hidden = part("mute").hidden;
  byId("rules", HTMLDialogElement).showModal();
};

/** @param {Pack} pack */
export const creditsOf = ({ theme: { author, credits } }) =>
  [author && `By ${author}`, credits, "Made with levelsmith"]
    .filter(Boolean)
    .map((text) => element("p", { class: "prose", dir: "auto" }, text));
