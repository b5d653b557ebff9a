// One turn, a cell at a time, as lib/games/puzzlescript/plain/turn.cpp plays it.

/** @import { Grid, Group, Heard, Rule, RuleCell } from "#player/games/puzzlescript/rulebook.js" */
import { ACTION, DOWN, LEFT, STILL, UP, cellsWith, passes } from "#player/games/puzzlescript/rulebook.js";

/** The language's own limit on the passes over a group, and on the rounds of a phase's loops. */
const MOST_PASSES = 200;
const MOST_TRIES = 200_000_000;

export class LongMove extends Error {}

/** @type {<T>(options: T[]) => T} Only decoration depends on it. */
const anyOf = (options) => options[Math.floor(Math.random() * options.length)];

/** @type {WeakMap<number[][], number[]>} */
const foldedSets = new WeakMap();

/**
 * Each set as the bits of its values, of which those past 31 share one with a lower.
 * @type {(sets: number[][]) => number[]}
 */
const folded = (sets) => {
  const masks =
    foldedSets.get(sets) ?? sets.map((set) => set.reduce((mask, bit, value) => mask | (bit << value), 0));
  foldedSets.set(sets, masks);
  return masks;
};

/** Plays the turns of one move. */
export class Turns {
  #grid;
  #masks;
  /** What each slot has held in this turn, folded likewise, to pass over rules quickly. */
  #seen;
  /** For each cell and layer, the ORed numbers of the rigid groups that moved it. @type {Map<number, number>} */
  #rigidMarks = new Map();
  #commands = 0;
  #changes = 0;
  #countedChanges = 0;
  #tries = 0;
  #heard;

  /**
   * @param {Grid} grid Is changed in place.
   * @param {Heard} [heard] Is added to. A search does without.
   */
  constructor(grid, heard) {
    this.#heard = heard;
    this.#grid = grid;
    this.#masks = folded(grid.rules.sets);
    this.#seen = new Int32Array(grid.slots);
  }

  /**
   * Returns the commands that were given, and obeys none.
   * @param {number} key
   */
  play(key) {
    const grid = this.#grid;
    const { rules, slots, values } = grid;
    for (const cell of key === STILL ? [] : cellsWith(grid, rules.player)) {
      for (const test of rules.player.tests)
        if (passes(grid, cell, test)) values[cell * slots + test[0] + 1] = key;
    }
    const seen = this.#seen.fill(1);
    for (let first = 0; first < values.length; first += slots) {
      for (let slot = 0; slot < slots; slot++) seen[slot] |= 1 << values[first + slot];
    }
    const pushed = values.slice();
    /** @type {Set<Group>} */
    const banned = new Set();
    do {
      values.set(pushed);
      this.#commands = 0;
      this.#rigidMarks.clear();
      this.#runPhase(rules.early, banned);
      for (let slot = 0; slot < slots; slot += 2) this.#moveLayer(slot);
    } while (this.#banBlockedGroups(banned));
    this.#stopMovements();
    this.#runPhase(rules.late, banned);
    this.#stopMovements();
    return this.#commands;
  }

  /** @param {Rule} rule One that has matched. */
  #obey({ commands, sounds, message }) {
    this.#commands |= commands;
    if (!this.#heard) return;
    for (const sound of sounds ?? []) this.#heard.events.add(sound);
    this.#heard.message ??= message;
  }

  /** @param {Group[]} phase @param {Set<Group>} banned */
  #runPhase(phase, banned) {
    // Changes before a loop also send it round again, and all the loops of a phase share one limit.
    let [changes, countedChanges] = [this.#changes, this.#countedChanges];
    let [rounds, decoratingRounds] = [0, 0];
    for (let index = 0; index < phase.length;) {
      const group = phase[index++];
      if (!banned.has(group)) this.#runGroup(group);
      if (group.loopsTo === undefined || changes === this.#changes) continue;
      const counts = countedChanges !== this.#countedChanges;
      [changes, countedChanges] = [this.#changes, this.#countedChanges];
      if (counts && ++rounds > MOST_PASSES) return;
      if (counts || ++decoratingRounds <= MOST_PASSES) index = group.loopsTo;
    }
  }

  /** @param {Group} group */
  #runGroup({ rules, isRandom, rigidNumber }) {
    if (isRandom) return this.#runOneOf(rules);
    for (let pass = 0, before = -1; pass < MOST_PASSES && before !== this.#changes; pass++) {
      before = this.#changes;
      for (const rule of rules) this.#runRule(rule, rigidNumber);
    }
  }

  /** @param {Rule[]} rules */
  #runOneOf(rules) {
    const rule = anyOf(rules.filter((it) => this.#matchesOf(it)));
    if (!rule) return;
    this.#apply(rule, this.#matchesOf(rule)?.map(anyOf) ?? [], 0);
    this.#obey(rule);
  }

  /** @param {Rule} rule @param {number} rigidNumber */
  #runRule(rule, rigidNumber) {
    const matches = this.#matchesOf(rule);
    if (!matches) return;
    this.#obey(rule);
    if (!rule.patterns.some((pattern) => pattern.some(({ changes, draws }) => changes || draws))) return;
    // Every way to take one match of each pattern, with the first varying fastest.
    const taken = matches.map(() => 0);
    for (let carry = 0; carry < taken.length;) {
      this.#spend(taken.length);
      this.#apply(
        rule,
        taken.map((match, pattern) => matches[pattern][match]),
        rigidNumber,
      );
      for (carry = 0; carry < taken.length && ++taken[carry] === matches[carry].length; carry++)
        taken[carry] = 0;
    }
  }

  /**
   * For each pattern, the lists of cells that it lies on; undefined unless all have some.
   * @param {Rule} rule
   */
  #matchesOf({ way, patterns }) {
    for (const pattern of patterns) {
      for (const { tests } of pattern) {
        if (tests)
          for (const test of tests) if (!(this.#masks[test[1]] & this.#seen[test[0]])) return undefined;
      }
    }
    const { width, height } = this.#grid;
    const isByRows = way >= LEFT;
    const [lines, length] = isByRows ? [height, width] : [width, height];
    const matches = [];
    for (const pattern of patterns) {
      this.#spend((width * height) >> 3);
      /** @type {number[][]} */
      const found = [];
      for (let line = 0; line < lines; line++) {
        for (let step = 0; step < length; step++) {
          const cell = isByRows ? step * height + line : line * height + step;
          if (this.#fits(pattern[0], cell)) this.#extend(way, pattern, [cell], found);
        }
      }
      if (found.length === 0) return undefined;
      matches.push(found);
    }
    return matches;
  }

  /** @param {number} way @param {RuleCell[]} pattern @param {number[]} match @param {number[][]} found */
  #extend(way, pattern, match, found) {
    const next = pattern[match.length];
    if (!next) return void found.push(match);
    const cell = match[match.length - 1];
    const reach = Math.min(this.#room(cell, way), next.afterGap ? Infinity : 1);
    this.#spend(reach);
    for (let steps = 1; steps <= reach; steps++) {
      const there = cell + steps * this.#stride(way);
      if (this.#fits(next, there)) this.#extend(way, pattern, [...match, there], found);
    }
  }

  /** @param {RuleCell} wanted @param {number} cell */
  #fits({ tests }, cell) {
    if (tests) for (const test of tests) if (!passes(this.#grid, cell, test)) return false;
    return true;
  }

  /** @param {Rule} rule @param {number[][]} tuple @param {number} rigidNumber */
  #apply({ patterns }, tuple, rigidNumber) {
    // An earlier replacement may have spoilt a match.
    if (!tuple.every((match, at) => match.every((cell, i) => this.#fits(patterns[at][i], cell)))) return;
    tuple.forEach((match, at) =>
      match.forEach((cell, i) => this.#replace(patterns[at][i], cell, rigidNumber)),
    );
  }

  /** @param {RuleCell} wanted @param {number} cell @param {number} rigidNumber */
  #replace({ changes = [], draws = [], rigid = [] }, cell, rigidNumber) {
    const { rules, slots, values } = this.#grid;
    for (const [slot, from, to] of changes)
      if (rules.sets[from][values[cell * slots + slot]]) this.#put(cell, slot, to);
    for (const draw of draws) this.#put(cell, ...anyOf(draw));
    const places = rigid.map((layer) => cell * slots + 2 * layer);
    if (places.every((place) => this.#rigidMarks.get(place))) return;
    for (const place of places) this.#rigidMarks.set(place, (this.#rigidMarks.get(place) ?? 0) | rigidNumber);
    this.#changes++;
    this.#countedChanges++;
  }

  /** @param {number} cell @param {number} slot @param {number} value */
  #put(cell, slot, value) {
    const { rules, slots, values } = this.#grid;
    const old = values[cell * slots + slot];
    values[cell * slots + slot] = value;
    this.#seen[slot] |= 1 << value;
    if (old !== value) {
      this.#changes++;
      this.#heard?.events.add(`destroy ${slot} ${old} ${STILL}`).add(`create ${slot} ${value} ${STILL}`);
    }
    if (rules.counted[slot][old] !== rules.counted[slot][value]) this.#countedChanges++;
  }

  /** @param {number} slot That of the layer's objects. */
  #moveLayer(slot) {
    const { slots, values } = this.#grid;
    for (let hasMoved = this.#seen[slot + 1] !== 1; hasMoved;) {
      hasMoved = false;
      for (let cell = 0, place = slot; place < values.length; cell++, place += slots) {
        const way = values[place + 1];
        if (way === STILL) continue;
        if (way === ACTION) {
          this.#heard?.events.add(`action ${slot} ${values[place]} ${STILL}`);
        } else {
          const target = place + this.#stride(way) * slots;
          if (this.#room(cell, way) === 0 || values[target] !== 0) continue;
          this.#heard?.events.add(`move ${slot} ${values[place]} ${way}`);
          values[target] = values[place];
          values[place] = 0;
        }
        values[place + 1] = STILL;
        hasMoved = true;
      }
    }
  }

  /**
   * Returns whether a group was newly banned. Of a cell, only the lowest blocked layer counts.
   * @param {Set<Group>} banned
   */
  #banBlockedGroups(banned) {
    const { rules, slots, values } = this.#grid;
    const { size } = banned;
    let lastCell = -1;
    for (const [place, mark] of [...this.#rigidMarks].sort(([a], [b]) => a - b)) {
      const cell = Math.floor(place / slots);
      if (mark === 0 || values[place + 1] === STILL || cell === lastCell) continue;
      lastCell = cell;
      const group = rules.early.find(({ rigidNumber }) => rigidNumber === mark);
      if (group) banned.add(group);
    }
    return banned.size > size;
  }

  #stopMovements() {
    const { values, slots } = this.#grid;
    for (let place = 1; place < values.length; place += 2) {
      if (values[place] === STILL) continue;
      this.#heard?.events.add(`cantmove ${(place - 1) % slots} ${values[place - 1]} ${values[place]}`);
      values[place] = STILL;
    }
  }

  /** How a cell's number changes with a step. @param {number} way */
  #stride(way) {
    return (way <= DOWN ? 1 : this.#grid.height) * (way === UP || way === LEFT ? -1 : 1);
  }

  /** The steps that can be taken before the edge. @param {number} cell @param {number} way */
  #room(cell, way) {
    const { width, height } = this.#grid;
    const place = way <= DOWN ? cell % height : Math.floor(cell / height);
    return way === UP || way === LEFT ? place : (way === DOWN ? height : width) - 1 - place;
  }

  /** @param {number} tries */
  #spend(tries) {
    if ((this.#tries += tries) > MOST_TRIES) throw new LongMove();
  }
}
