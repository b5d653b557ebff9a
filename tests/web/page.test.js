import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { file, read, runPageTests } from "./browsers.js";
import "./daily_cases.js";
import "./layout_cases.js";
import "./list_cases.js";
import "./play_cases.js";
import { levels } from "./playing.js";
import "./progress_cases.js";
import "./script_cases.js";
import "./theme_cases.js";
import { levelsmith, root } from "./support.js";

runPageTests();

test("a page holds nothing of a game that it lacks", () => {
  for (const [game, own, foreign] of [
    ["laser-maze", /turret/, /bird|fruit/i],
    ["snakebird", /fruit/, /turret|laser|amber|maze/i],
  ]) {
    levelsmith("pack", "--db", file("pack.db"), "--game", game, "--count", "1", "--out", file("one.html"));
    assert.match(read("one.html"), own);
    assert.equal(foreign.exec(read("one.html"))?.[0], undefined);
  }
});

test("JSON packs follow the published schema", () => {
  const schema = JSON.parse(readFileSync(path.join(root, "docs/pack.schema.json"), "utf8"));
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  for (const name of ["pack.json", "bare.json"])
    assert.ok(validate(JSON.parse(read(name))), JSON.stringify(validate.errors));
  const pack = JSON.parse(read("pack.json"));
  assert.deepEqual(pack.levels, levels);
  const described = Object.keys(schema.$defs.level.properties);
  assert.deepEqual(
    levels.flatMap(Object.keys).filter((field) => !described.includes(field)),
    [],
  );
  assert.equal(validate({ ...pack, levels: [{ ...levels[0], band: "trivial" }] }), false);
});
