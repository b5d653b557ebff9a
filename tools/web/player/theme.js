// Puts a pack's theme on the page. What a designer wrote only ever becomes text, a colour or an image.

/** @import { Pack, Theme } from "#player/types.js" */
import { element, part } from "#player/dom.js";

const [INK, PAPER] = ["#1c2029", "#f6f3ec"];
const USUAL = { page: "#222a3a", accent: "#ffc24b" };

/** @type {(colour: string) => number[]} */
const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @type {(colour: string, other: string, share: number) => string} */
const mixed = (colour, other, share) => {
  const target = channelsOf(other);
  const channels = channelsOf(colour).map((value, at) => Math.round(value + (target[at] - value) * share));
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
};

/** From 1 to 21, as WCAG has it. @type {(...pair: string[]) => number} */
const contrast = (...pair) => {
  const [a, b] = pair.map((colour) => {
    const [red, green, blue] = channelsOf(colour).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(a / b, b / a);
};

/** @type {(ground: string) => boolean} */
const isDark = (ground) => contrast(ground, PAPER) > contrast(ground, INK);

/** The colour that is wanted, unless it could not be read there. @type {(ground: string, wanted?: string) => string} */
const legibleOn = (ground, wanted) => {
  if (wanted && contrast(ground, wanted) >= 3) return wanted;
  return isDark(ground) ? PAPER : INK;
};

/** Those that a theme leaves out follow from the others. @param {Theme["colours"]} given */
const setColours = (given) => {
  const { page = USUAL.page, accent = USUAL.accent } = given;
  const { panel = mixed(page, "#ffffff", isDark(page) ? 0.09 : 0.6) } = given;
  const { style } = document.documentElement;
  /** @type {(values: Record<string, string>, prefix?: string) => void} */
  const set = (values, prefix = "") => {
    for (const [name, value] of Object.entries(values)) style.setProperty(`--${prefix}${name}`, value);
  };
  /** @type {(ground: string) => Record<string, string>} */
  const inksOn = (ground) => {
    const text = legibleOn(ground, given.text);
    const [gold, alarm] = isDark(ground) ? ["#ffc83d", "#ff8d86"] : ["#9c6400", "#c22b25"];
    return {
      text,
      quiet: mixed(text, ground, 0.25),
      line: mixed(text, ground, 0.84),
      sunken: mixed(text, ground, 0.92),
      gold: legibleOn(ground, gold),
      alarm: legibleOn(ground, alarm),
    };
  };
  const shown = contrast(page, accent) >= 1.2 ? accent : legibleOn(page);
  set({ page, panel, accent: shown, "on-accent": legibleOn(shown), ...inksOn(page) });
  set(inksOn(panel), "panel-");
  style.colorScheme = isDark(page) ? "dark" : "light";
  document.head.append(element("meta", { name: "theme-color", content: page }));
};

/** One that the browser cannot read is left out. @param {Theme["pictures"]} urls */
const loadPictures = async (urls) => {
  /** @type {Map<string, HTMLImageElement>} */
  const images = new Map();
  const loads = Object.entries(urls).map(
    ([name, src]) =>
      new Promise((resolve) => {
        const image = element("img", { src });
        image.onload = () => resolve(images.set(name, image));
        image.onerror = resolve;
      }),
  );
  await Promise.all(loads);
  return images;
};

/** @type {(text: string) => string} A game's sentence, in the designer's words. */
export let worded = (text) => text;

/** @param {Theme["words"]} words */
const setWords = (words) => {
  const phrases = Object.keys(words).sort((a, b) => b.length - a.length);
  if (phrases.length === 0) return;
  // A recipe's keys have dashes for blanks.
  /** @type {(phrase: string) => string} */
  const patternOf = (phrase) => `(${phrase.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("-", "[- _]")})`;
  const pattern = new RegExp(`\\b(?:${phrases.map(patternOf).join("|")})\\b`, "gi");
  worded = (text) =>
    text.replace(pattern, (found, ...groups) => {
      const word = words[phrases[groups.findIndex(Boolean)]];
      return found[0] === found[0].toLowerCase() ? word : word[0].toUpperCase() + word.slice(1);
    });
};

/** Resolves once every scene has its pictures. @param {Pack} pack */
export const applyTheme = async ({ title, theme, games, levels }) => {
  setColours(theme.colours);
  setWords(theme.words);
  const images = await loadPictures(theme.pictures);
  for (const { scene } of [...levels, ...Object.values(games).flatMap(({ examples }) => examples)]) {
    const { looks } = games[scene.game];
    scene.looks = {
      ...looks,
      imageOf: (name) => images.get(looks.pictures[name]),
      backdrop: images.get("backdrop"),
      colour: theme.colours.board,
    };
  }
  const icon = images.get("icon");
  if (icon) document.querySelector("link[rel=icon]")?.setAttribute("href", icon.src);
  const logo = images.get("logo");
  if (!logo) return;
  logo.alt = title;
  part("title").replaceChildren(logo);
};
