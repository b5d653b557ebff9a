// The shapes of what tools/web/server sends, and of the page's own state.

/** @import { Board, DrawingStep, Move, Scene } from "#player/types.js" */

/**
 * None is ever changed.
 * @typedef {object} Level
 * @property {Board} board
 * @property {string} name
 * @property {string} author
 * @property {string} notes
 * @property {string[]} requires
 * @property {number} par 0 for none.
 * @property {Move[]} solution The intended one; empty for none.
 * @property {string} text Words for the player.
 */

/** @typedef {{scene: Scene, drawings: DrawingStep[][]}} Picture */

/**
 * Paints a tile, or draws a piece whose kind is the noun.
 * @typedef {object} Tool
 * @property {string} noun
 * @property {Picture} icon
 * @property {string} [tile]
 * @property {boolean} [unique] A board has one, so painting moves it.
 * @property {boolean} [underlay] A piece may lie on it.
 * @property {"line" | "area" | "dot"} [shape]
 * @property {number} [layer] From the bottom up. Pieces of different layers share a cell.
 * @property {boolean} [isWall] Of a piece in a layer.
 * @property {boolean} [isListed] False for one that the palette leaves out.
 */

/**
 * @typedef {object} GameInfo
 * @property {string} name
 * @property {string} title
 * @property {number} maxSide
 * @property {Board} blank
 * @property {string} empty
 * @property {string} wall The empty tile, in a game without walls.
 * @property {Tool[]} tools
 * @property {string[]} stacks Three tiles each: the first stands for the second on top of the third.
 * @property {{text: string, picture: Picture}[]} rules
 */

/** @typedef {{name: string, help: string, isFlag: boolean, placeholder: string, choices: string[]}} Filter */

/**
 * @typedef {object} GameFile
 * @property {string} game The one that the file brings, or last brought; empty for none.
 * @property {string} stamp Changes with that game's rules and looks.
 * @property {boolean} hasNewRules Since the workbench was started.
 * @property {string} problem What keeps the file from being read now.
 */

/**
 * @typedef {object} Session
 * @property {GameInfo[]} games
 * @property {string} game That of `--game` or of the file, or empty.
 * @property {string} file Empty for none.
 * @property {string} database
 * @property {string} subject Tells this draft from those of other files.
 * @property {Level | null} start
 * @property {number} startPlace Of the level that `--level` names, from 1; 0 for none.
 * @property {GameFile} gameFile
 * @property {Filter[]} filters
 * @property {string[]} formats
 */

/** @typedef {{line: number, level?: Level, problem?: string}} FileEntry */
/** @typedef {{version: string, entries: FileEntry[]}} LevelFile */

/**
 * @typedef {object} Draft
 * @property {number} opening The same for all drafts that were made from one New, Open or paste.
 * @property {Level} level
 * @property {number[]} locked
 * @property {Level} saved The level as it was opened or last saved.
 * @property {{index: number, version: string} | null} place In the file, as it then was.
 * @property {{id: string, level: Level}} [stored] In the database, as it then was.
 * @property {Board} [strays] The pieces whose objects have gone from the file's game, for when they are back.
 * @property {string} [from] The id of the pack's level that it was opened as.
 * @property {boolean} [isSavedNowhere] It was pasted, or has gone from its file or database.
 */

/** @typedef {{severity: "error" | "warning", code: string, message: string, cell?: number}} Finding */
/** @typedef {{status: string, length: number, moves: Move[], trail: number[][]}} Answer */

/**
 * The record of `levelsmith explain`, as far as the page reads it.
 * @typedef {object} Rating
 * @property {number | null} difficulty
 * @property {string | null} band
 * @property {boolean} exact
 * @property {number} states
 * @property {string[]} tags
 * @property {{name: string, points: number, finding: string}[]} factors
 * @property {number[][]} heat
 */

/**
 * What is known of a board so far.
 * @typedef {object} Analysis
 * @property {Finding[]} [findings]
 * @property {Answer} [answer]
 * @property {Rating} [rating]
 * @property {{bound: number, states: number}} [progress]
 * @property {number[]} [idle]
 * @property {boolean} [stopped] Present once the search has ended.
 * @property {boolean} [isSlow] Even the first answer is long in coming.
 * @property {string} [failure]
 */

/** @typedef {{id: string, picture: Picture, length: number, difficulty: number, band: string, merit: number[]}} Suggestion */

/**
 * A stored level's record. One that is too large to draw has no level and no picture.
 * @typedef {object} Card
 * @property {string} id
 * @property {string | null} name
 * @property {string} status
 * @property {number | null} length
 * @property {number | null} difficulty
 * @property {string | null} band
 * @property {string[]} tags
 * @property {string} [decision]
 * @property {string} [notes] Only when it was asked for by its id.
 * @property {Level} [level]
 * @property {Picture} [picture]
 */

export {};
