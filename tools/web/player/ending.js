/** @import { Course } from "#player/course.js" */
import { counted, part } from "#player/dom.js";
import { creditsOf } from "#player/help.js";
import { share } from "#player/share.js";

/** @param {Course} course */
export const showEnding = ({ pack, records }) => {
  const stars = `${records.reduce((sum, record) => sum + record.stars, 0)} of ${3 * records.length} stars`;
  const solved = `${counted(records.length, "level")} solved`;
  document.title = pack.title;
  part("ending-words").textContent = pack.theme.ending || "You solved them all. Thank you for playing!";
  part("ending-score").textContent = `${solved} · ${stars}`;
  part("ending-credits").replaceChildren(...creditsOf(pack));
  part("ending-shared").textContent = "";
  part("ending-share").onclick = () => share([pack.title, solved, stars], part("ending-shared"));
  scrollTo(0, 0);
  part("ending").focus({ preventScroll: true });
};
