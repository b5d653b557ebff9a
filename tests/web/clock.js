// In a pack's page, time passes only when a test says so. No result then depends on the machine's speed.

/** Runs in each new document. The workbench talks to a real server, and keeps the real clock. */
export function stopClock() {
  if (!location.pathname.endsWith(".html")) return;
  const timers = new Map();
  let [now, lastId] = [1000, 0];
  performance.now = () => now;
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

/** Resolves once the page has had the events that a browser holds back until it draws. */
export const nextFrame = (tab) =>
  tab.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
