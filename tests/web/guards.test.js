// Every request here goes to the server that the test started; only its headers and body vary.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { cellsBetween, moved, painted, resized } from "#workbench/boards.js";
import { levelsmith, program } from "./support.js";
import { until } from "./tabs.js";
import { withServer } from "./workbench.js";

const folder = mkdtempSync(path.join(tmpdir(), "levelsmith-guards-"));
after(() => rmSync(folder, { recursive: true }));
const guarded = (title, body) =>
  test(title, () => withServer(["--db", path.join(folder, "levels.db"), "--max-states", "3000"], body));

async function send(address, route, { body, headers = {}, search = address.search } = {}) {
  const length =
    body === undefined || headers["Transfer-Encoding"] ? {} : { "Content-Length": Buffer.byteLength(body) };
  const options = {
    method: body === undefined ? "GET" : "POST",
    headers: { ...length, ...headers },
    agent: false,
  };
  const [response] = await once(
    request(`${address.origin}/${route}${search}`, options).end(body),
    "response",
  );
  return { status: response.statusCode, text: await text(response) };
}

const endOf = async (address, route, body) =>
  JSON.parse((await send(address, route, { body: JSON.stringify(body) })).text.trim().split("\n").at(-1));
const errorOf = async (...call) => (await endOf(...call)).error;

guarded(
  "it listens on the loopback address alone, on a port of its own, with a new token",
  async (address) => {
    const port = Number(address.port).toString(16).toUpperCase().padStart(4, "0");
    assert.deepEqual(
      readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`\\w+(?=:${port} 0+:0000 0A)`, "g")),
      ["0100007F"],
    );
    assert.throws(() => levelsmith("edit", "--no-open", "--port", address.port), /cannot listen on port/);
    await withServer([], (other) => assert.notEqual(other.search, address.search));
  },
);

guarded("every request needs the token, and this server's Host and Origin", async (address) => {
  for (const [route, body] of [[""], ["session", "{}"], ["stop-analysis", "{}"]]) {
    const statusOf = async (options) => (await send(address, route, { body, ...options })).status;
    assert.equal(await statusOf({ headers: { Origin: address.origin } }), 200);
    for (const search of ["", "?token=", address.search.slice(0, -1), `${address.search.slice(0, -1)}x`])
      assert.equal(await statusOf({ search }), 403, search);
    for (const headers of [
      { Host: `other.test:${address.port}` },
      { Origin: "http://other.test" },
      { Origin: "null" },
    ])
      assert.equal(await statusOf({ headers }), 403, JSON.stringify(headers));
  }
});

test("the browser is given no secret, and is beyond Ctrl-C", async (context) => {
  const bin = mkdtempSync(path.join(tmpdir(), "levelsmith-browser-"));
  context.after(() => rmSync(bin, { recursive: true }));
  const script = `#!/bin/sh\necho "$1" "$(cut -d ' ' -f 5 /proc/$$/stat)" > part && mv part opened\n`;
  writeFileSync(path.join(bin, "xdg-open"), script, { mode: 0o755 });
  const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
  const server = spawn(program, ["edit"], {
    cwd: bin,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  context.after(() => server.kill("SIGKILL"));
  const [printed] = await once(createInterface(server.stdout), "line");
  await until(() => existsSync(path.join(bin, "opened")));
  const [given, group] = readFileSync(path.join(bin, "opened"), "utf8").trim().split(" ");
  assert.equal(given, `${new URL(printed).origin}/open`);
  assert.notEqual(Number(group), server.pid);

  const follow = (options) =>
    execFileSync(
      "bash",
      [
        "--norc",
        "-c",
        'exec 3<>"/dev/tcp/127.0.0.1/$0"; printf "$1" >&3; head -c 4000 <&3',
        new URL(given).port,
        `GET /open HTTP/1.1\r\nHost: ${new URL(given).host}\r\nConnection: close\r\n\r\n`,
      ],
      { encoding: "utf8", cwd: "/", env: { PATH: "/usr/bin:/bin" }, ...options },
    );
  if (process.getuid() === 0) assert.match(follow({ uid: 65534 }), /^HTTP\/1.1 403/);
  assert.ok(follow().includes(`Location: ${printed}\r`));
  assert.match(follow(), /^HTTP\/1.1 403/);
});

guarded("a request that is too large or malformed is refused, and the server goes on", async (address) => {
  const statusOf = async (body, headers) => (await send(address, "picture", { body, headers })).status;
  assert.equal(await statusOf("", { "Content-Length": 2 << 20 }), 413);
  assert.equal(await statusOf("{}", { "Transfer-Encoding": "chunked" }), 411);
  assert.equal(await statusOf("{}", { "Content-Encoding": "gzip" }), 411);
  assert.equal(await statusOf("{"), 400);
  assert.equal(await statusOf(`{"a":${"[".repeat(3000)}${"]".repeat(3000)}}`), 400);
  const board = { game: "snakebird", rows: 1, cols: 2, tiles: "..", pieces: [] };
  for (const [change, error] of [
    [{ rows: 5000 }, /up to 64x64/],
    [{ tiles: ".?" }, /do not make a board/],
    [{ game: "chess" }, /no such game/],
    [{ pieces: [{ kind: "bird", id: 0, cells: [2] }] }, /off the board/],
    [{ pieces: [{ kind: "bird", id: 0, cells: [] }] }, /no such piece/],
  ])
    assert.match(await errorOf(address, "picture", { board: { ...board, ...change } }), error);
  assert.equal(await errorOf(address, "picture", { board }), undefined);
});

guarded("no request can name a file", async (address) => {
  const other = path.join(folder, "other.level");
  assert.match(
    await errorOf(address, "generate", { options: { template: other } }),
    /does not generate with/,
  );
  assert.match(await errorOf(address, "browse", { filters: { db: other } }), /no option db/);
  assert.match(await errorOf(address, "save-file", { file: other }), /without a file/);
  assert.equal((await send(address, "levels.db")).status, 404);
  assert.deepEqual(readdirSync(folder), []);
});

guarded("any board that can be drawn gets a picture and a verdict", async (address) => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const { games } = JSON.parse((await send(address, "session", { body: "{}" })).text).done;
  for (const game of games) {
    let { blank: board } = game;
    for (let strokes = 0; strokes < 80; strokes++) {
      const [from, to] = [below(board.tiles.length), below(board.tiles.length)];
      const stroke = [from, ...cellsBetween(board, from, to).slice(0, below(3))];
      if (strokes % 4 === 0) board = resized(game, board, -below(2), -below(2)).board;
      else if (strokes % 9 === 0) board = moved(game, board, from, to);
      else board = painted(game, board, game.tools[below(game.tools.length)], stroke);
      for (const route of ["picture", "analyse", "write-text"])
        assert.equal(
          await errorOf(address, route, { board }),
          undefined,
          `${route} ${JSON.stringify(board)}`,
        );
    }
  }
});

guarded("a Stop that overtakes its search stops it, and no later one", async (address) => {
  const [{ level }] = (await endOf(address, "read-text", { text: "S..\n..G" })).done;
  const options = { game: "laser-maze", count: "1", band: "beginner" };
  const question = { ...level, level, goal: "harder", locked: [], options };
  for (const kind of ["analysis", "suggestions", "database"])
    await endOf(address, `stop-${kind}`, { underWay: [1] });
  for (const [sent, stopped] of [
    [1, true],
    [2, false],
  ]) {
    for (const route of ["analyse", "tweak", "fill"])
      assert.equal((await endOf(address, route, { ...question, sent })).done.stopped, stopped, route);
    assert.equal((await endOf(address, "generate", { options, sent })).done.made, stopped ? 0 : 1);
  }
});
