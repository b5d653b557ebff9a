// A day is written as 2027-01-31, and is the player's own, wherever they are.

const DAY_MS = 86_400_000;

/** @type {(date: string) => string} */
export const dayText = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short" });

/** @type {(ms: number) => string} */
export const dayAt = (ms) =>
  new Date(ms - 60_000 * new Date(ms).getTimezoneOffset()).toISOString().slice(0, 10);

export const today = () => dayAt(Date.now());

/** @type {(date: string) => string} */
const dayBefore = (date) => new Date(Date.parse(date) - DAY_MS).toISOString().slice(0, 10);

/** @type {(date: string) => number} */
const weekdayOf = (date) => new Date(date).getUTCDay();

/**
 * How many puzzles in a row were won on their own day, up to today's or the one before it. A day without a puzzle
 * breaks nothing. Days before the page's first are taken to have had puzzles on the same weekdays.
 * `saved` is the streak as it stood after the latest such win.
 * @type {(dates: string[], won: Set<string>, saved: {day: string, length: number}) => number}
 */
export const streakOf = (dates, won, saved) => {
  const [own, weekdays] = [new Set(dates), new Set(dates.map(weekdayOf))];
  const [first, last] = [dates[0], dates[dates.length - 1]];
  const showsWeek = Date.parse(last) - Date.parse(first) >= 7 * DAY_MS;
  /** @type {(day: string) => boolean} */
  const hadPuzzle = (day) =>
    own.has(day) || ((day < first || day > last) && (!showsWeek || weekdays.has(weekdayOf(day))));
  const now = today();
  let streak = 0;
  for (let day = now; day !== saved.day; day = dayBefore(day)) {
    if (won.has(day)) streak++;
    else if (day !== now && hadPuzzle(day)) return streak;
  }
  return streak + saved.length;
};

/** @type {(action: () => void) => void} */
export const onNewDay = (action) => {
  let known = today();
  const check = () => {
    if (known === today()) return;
    known = today();
    action();
  };
  // One timer for midnight would run late after a sleep, and knows nothing of a flight.
  const poll = () => {
    check();
    window.setTimeout(poll, 1000);
  };
  poll();
  document.addEventListener("visibilitychange", check);
};
