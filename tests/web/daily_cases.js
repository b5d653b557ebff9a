// A daily pack's page, as the days go by.

import assert from "node:assert/strict";
import { pageTest, urlOf } from "./browsers.js";
import { passSeconds, setDate, startingAt } from "./clock.js";
import { editedPage, goTo, keysOf, leave, levels, movesOf } from "./playing.js";
import { click, isShown, onAll, press, textOf, textsOf, until } from "./tabs.js";

const dated = (page, ...days) =>
  editedPage("plain.html", page, (pack) =>
    pack.levels.forEach((level, at) => Object.assign(level, { date: `2027-01-${days[at]}` })),
  );
dated("daily.html", "05", "06", "07", "09");
dated("later.html", "10", "11", "12", "13");

const NAMES = levels.map(({ name }) => name);
const shownOf = async (tab) => NAMES.indexOf(await textOf(tab, "#level-title")) + 1;
/** For each card: locked, today's or past. */
const calendarOf = (tab) =>
  onAll(tab, ".card", (cards) =>
    cards.map((card) => (card.href ? (card.ariaCurrent ? "T" : "p") : "-")).join(""),
  );
const on = (date) => ({ page: "daily.html", stored: startingAt(date) });

pageTest(
  "a daily page opens today's, marks it, locks the future, and follows midnight",
  on("2027-01-05T23:59"),
  async (tab) => {
    assert.deepEqual([await shownOf(tab), await tab.evaluate(() => location.href)], [1, urlOf("daily.html")]);
    await passSeconds(tab, 120);
    assert.equal(await shownOf(tab), 2);
    await press(tab, ...keysOf(NAMES[1]).slice(0, -1));
    const moves = await movesOf(tab);
    await setDate(tab, "2027-01-07T00:01");
    await passSeconds(tab, 2);
    assert.deepEqual([await shownOf(tab), await movesOf(tab)], [2, moves]);
    await click(tab, "#to-today");
    assert.equal(await shownOf(tab), 3);
    await goTo(tab, 4);
    assert.equal(await textOf(tab, "#missing"), "That puzzle opens on Sat 9 Jan.");
    assert.equal(await calendarOf(tab), "ppT-");
    assert.deepEqual(await textsOf(tab, ".card bdi"), [...NAMES.slice(0, 3), "…"]);
    await click(tab, '.card[data-today="true"]');
    await until(() => isShown(tab, "#play"));
    await setDate(tab, "2027-01-08T09:00");
    await tab.reload();
    assert.equal(
      await textOf(tab, "#outlook"),
      "There is no puzzle today. The next puzzle opens on Sat 9 Jan.",
    );
  },
);

pageTest(
  "a streak counts wins on the day, over gaps and into the next page",
  on("2027-01-06T09:00"),
  async (tab) => {
    const streakOn = async (day, ...won) => {
      await setDate(tab, `2027-01-${day}T09:00`);
      await passSeconds(tab, 2);
      for (const number of won) {
        await goTo(tab, number);
        await press(tab, ...keysOf(NAMES[number - 1]));
      }
      await goTo(tab, "levels");
      return textOf(tab, "#streak");
    };
    assert.equal(await streakOn("06", 1, 2), "Streak: 1 day");
    assert.equal(await streakOn("07"), "Streak: 1 day");
    assert.equal(await streakOn("07", 3, 2), "Streak: 2 days");
    assert.equal(await streakOn("09", 4), "Streak: 3 days");
    await tab.goto(urlOf("later.html"));
    assert.equal(await streakOn("10", 1), "Streak: 4 days");
    assert.equal(await streakOn("12"), "Streak: 0 days");
  },
);

pageTest(
  "today is the player's own, in any time zone",
  { ...on("2027-01-06T10:30Z"), only: "chromium" },
  async (tab) => {
    await leave(tab);
    try {
      for (const [zone, calendar] of [
        ["Pacific/Kiritimati", "ppT-"],
        ["Pacific/Pago_Pago", "T---"],
        ["Asia/Kathmandu", "pT--"],
      ]) {
        await tab.emulateTimezone(zone);
        await passSeconds(tab, 2);
        assert.equal(await calendarOf(tab), calendar, zone);
        assert.equal(await textOf(tab, ".card time"), "Tue 5 Jan", zone);
      }
    } finally {
      await tab.emulateTimezone();
    }
  },
);
