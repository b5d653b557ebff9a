// Runs each page test in Chromium and in Firefox, on pages served from a scratch folder.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import puppeteer from "puppeteer-core";
import { stopClock } from "./clock.js";

export const DESKTOP = { width: 680, height: 500 };
export const PHONE = { width: 360, height: 640, hasTouch: true };

const folder = mkdtempSync(path.join(tmpdir(), "levelsmith-web-"));
export const file = (name) => path.join(folder, name);
export const read = (name) => readFileSync(file(name), "utf8");
mkdirSync(file("downloads"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function findProgram(variable, names) {
  const paths = process.env.PATH.split(path.delimiter).flatMap((at) => names.map((n) => path.join(at, n)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH; install it, or set ${variable}`);
  return found;
}

/**
 * Both start with reduced motion and without traffic of their own. The rest spares the processor: few processes,
 * few frames, and as little as can be of the browser's own windows.
 */
const BROWSERS = {
  chromium: () => ({
    executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    downloadBehavior: { policy: "allow", downloadPath: file("downloads") },
    args: [
      ...["gpu", "quic", "background-networking", "component-update", "sync"].map((it) => `--disable-${it}`),
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess",
      "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
      "--force-prefers-reduced-motion",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: () => ({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
    args: ["--kiosk"],
    extraPrefsFirefox: {
      "browser.cache.disk.enable": false,
      "browser.download.alwaysOpenPanel": false,
      "browser.download.dir": file("downloads"),
      "browser.download.folderList": 2,
      "browser.sessionhistory.max_total_viewers": 0,
      "dom.ipc.processCount": 1,
      "dom.ipc.processPrelaunch.enabled": false,
      "dom.w3c_touch_events.enabled": 1,
      "extensions.webextensions.remote": false,
      "fission.autostart": false,
      "layout.frame_rate": 10,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "network.dns.disabled": true,
      "pdfjs.disabled": true,
      "places.history.enabled": false,
      "ui.prefersReducedMotion": 1,
    },
  }),
};

/** Reporting each request to Puppeteer would double the cost of a page, whose modules are all data URLs. */
export const launch = (name) =>
  puppeteer.launch({ ...BROWSERS[name](), networkEnabled: false, issuesEnabled: false, timeout: 120_000 });

const tests = [];
let faults = [];

/** `body` gets a tab on `page` with empty storage. A request for anything else fails it, as does an error not `excused`. */
export const pageTest = (title, options, body) => tests.push({ title, body, ...options });

export async function newTab(browser) {
  const tab = await browser.newPage();
  tab.setDefaultTimeout(90_000);
  tab.on("pageerror", (error) => faults.push(error.message));
  tab.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  tab.on("dialog", (dialog) => dialog.accept());
  await tab.evaluateOnNewDocument(stopClock);
  return tab;
}

const server = createServer(({ url }, response) => {
  const name = url.slice(1);
  if (name !== "" && !existsSync(file(name))) faults.push(`a request for ${url}`);
  response.writeHead(200, { "Content-Type": "text/html", "Cache-Control": "no-store" });
  response.end(
    name && existsSync(file(name)) ? read(name) : '<!doctype html><link rel="icon" href="data:,">',
  );
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");
export const urlOf = (name) => `http://127.0.0.1:${server.address().port}/${name}`;

/** Each browser is started once, and its tests share a tab. BROWSERS=firefox picks one. */
export function runPageTests() {
  for (const name of process.env.BROWSERS?.split(",") ?? Object.keys(BROWSERS)) {
    describe(name, () => {
      let browser;
      let tab;
      let shown;
      before(async () => {
        browser = await launch(name);
        tab = await newTab(browser);
      });
      after(() => browser?.close());
      for (const {
        title,
        body,
        page = "pack.html",
        viewport = DESKTOP,
        stored = {},
        excused,
        only,
      } of tests) {
        if (only && only !== name) continue;
        test(title, { timeout: 300_000 }, async () => {
          faults = [];
          await tab.bringToFront();
          if (tab.url() !== urlOf("")) await tab.goto(urlOf(""));
          if (shown !== viewport)
            await tab.setViewport(name === "firefox" ? { ...viewport, hasTouch: false } : viewport);
          shown = viewport;
          await tab.evaluate((items) => {
            localStorage.clear();
            Object.assign(localStorage, items);
          }, stored);
          if (page) await tab.goto(urlOf(page));
          await body(tab, name);
          assert.deepEqual(
            faults.filter((fault) => !excused?.test(fault)),
            [],
          );
        });
      }
    });
  }
}
