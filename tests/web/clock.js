// In a pack's page, time passes only when a test says so. No result then depends on the machine's speed.

/** Runs in each new document. The workbench talks to a real server, and keeps the real clock. */
export function stopClock() {
  if (!location.pathname.endsWith(".html")) return;
  const timers = new Map();
  let [now, lastId, epoch] = [1000, 0, 0];
  performance.now = () => now;
  window.setDate = (date) => (epoch = Date.parse(date) - now);
  window.setDate(localStorage.testDate ?? "2027-01-01");
  // No two things happen at the same time.
  Date.now = () => ++epoch + now;
  window.setTimeout = (action, ms = 0) => {
    timers.set(++lastId, { action, due: now + ms });
    return lastId;
  };
  window.clearTimeout = (id) => timers.delete(id);
  window.passTime = (ms) => {
    const end = now + ms;
    for (;;) {
      const [first] = [...timers].filter(([, { due }]) => due <= end).sort(([, a], [, b]) => a.due - b.due);
      if (!first) break;
      timers.delete(first[0]);
      now = first[1].due;
      first[1].action();
    }
    now = end;
  };
}

/** Runs the page's timers that fall due meanwhile. */
export const passSeconds = (tab, seconds) => tab.evaluate((ms) => window.passTime(ms), seconds * 1000);

/** What a test stores for its page to open at that time, which is local unless it ends in Z. */
export const startingAt = (testDate) => ({ testDate });

/** It holds after a reload too. */
export const setDate = (tab, date) =>
  tab.evaluate((it) => window.setDate((localStorage.testDate = it)), date);

/** Resolves once the page has had the events that a browser holds back until it draws. */
export const nextFrame = (tab) =>
  tab.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
