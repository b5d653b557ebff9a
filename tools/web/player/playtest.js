// What only a page for testers has.

/** @import { Course } from "#player/course.js" */
/** @import { Level } from "#player/types.js" */
import { byId, element, part } from "#player/dom.js";
import { playtestCsv } from "#player/playtest_csv.js";

/** @type {(level: Level) => HTMLElement[]} */
export const bandOf = ({ rating }) =>
  rating ? [element("span", { class: "band", "data-band": rating.band }, rating.band)] : [];

/** @param {Course} course */
const download = ({ pack, progress }) => {
  const csv = playtestCsv(pack, progress);
  part("exported").textContent = csv ? "" : "There is nothing to export yet: no level has been played.";
  if (!csv) return;
  // The byte-order mark makes spreadsheets read names in any script.
  const file = new Blob(["\ufeff", csv], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: `playtest-${progress.player}.csv` }).click();
};

/** @param {Level[]} levels */
const curveOf = (levels) => {
  const hardest = Math.max(1, ...levels.map(({ rating }) => rating?.difficulty ?? 0));
  return levels.map(({ title, world, rating: { difficulty, band } = { difficulty: 0, band: "" } }, index) => {
    const label = `${title}: ${band}, difficulty ${Math.round(difficulty)}`;
    const bar = element("a", { href: `#${index + 1}`, title: label, tabindex: "-1", "data-band": band });
    bar.style.height = `${6 + (94 * difficulty) / hardest}%`;
    bar.classList.toggle("first", index > 0 && world !== levels[index - 1].world);
    return bar;
  });
};

/** @type {(course: Course, refresh: () => void) => void} */
export const addPlaytestControls = (course, refresh) => {
  const { levels, theme } = course.pack;
  const opener = element("input", { id: "open-all", type: "checkbox" });
  const panel = element(
    "section",
    { id: "playtest", class: "panel" },
    element("h2", {}, "Playtest"),
    element(
      "div",
      { id: "curve", class: levels.length > 60 ? "dense" : "", "aria-hidden": "true" },
      ...curveOf(levels),
    ),
    element("p", {}, "Your progress, times and moves stay in this browser."),
    ...(course.isDaily || theme.unlock > 0 ? [element("label", {}, opener, " Open every level")] : []),
    element("button", { id: "export" }, "Export playtest CSV"),
    byId("reset", HTMLButtonElement),
    element("p", { id: "exported", role: "status" }),
  );
  part("cards").after(panel);
  part("reset").textContent = "Reset progress";
  part("export").addEventListener("click", () => download(course));
  addEventListener("hashchange", () => (part("exported").textContent = ""));
  opener.addEventListener("change", () => {
    course.opensAll = opener.checked;
    refresh();
  });
};
