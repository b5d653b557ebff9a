// The shapes of the data that lib/pack/web_page.cpp writes into the page, and of the player's own.

/**
 * @typedef {object} Piece
 * @property {"bird" | "block" | "fruit" | "robot"} kind
 * @property {number} id
 * @property {number[]} cells Numbered row by row; a bird's head comes first.
 */

/**
 * @typedef {object} Board
 * @property {string} game
 * @property {number} rows
 * @property {number} cols
 * @property {string} tiles
 * @property {Piece[]} pieces
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect */
/** @typedef {{x: number, y: number, scale?: number, turns?: number, flipped?: boolean}} Placement */

/**
 * One step of a recorded drawing. Paths are SVG path data.
 * @typedef {{fill: string, colour: string} | {stroke: string, colour: string, width: number}
 *   | {clip: string} | {push: Placement} | {pop: true}} DrawingStep
 */

/**
 * A board with its artwork, which is given by places in the pack's `drawings`.
 * @typedef {Board & {bounds: Rect, scenery: number, sprites: Record<string, number>}} Scene
 */

/**
 * @typedef {object} Move
 * @property {number} actor
 * @property {number} direction 0 is up, and each next one is a quarter turn clockwise.
 */

/**
 * @typedef {object} Level
 * @property {string} id
 * @property {string} name Empty for a level without one.
 * @property {string} title
 * @property {string} author
 * @property {number} par
 * @property {number} difficulty
 * @property {string} band
 * @property {Move[] | null} solution
 * @property {Scene} scene
 */

/**
 * @typedef {object} Pack
 * @property {string} title
 * @property {string} key Tells this pack's saved progress from another's.
 * @property {Record<string, {title: string, lessons: {text: string, scene: Scene}[]}>} games
 * @property {Level[]} levels
 * @property {DrawingStep[][]} drawings
 */

/**
 * @typedef {object} Position
 * @property {Piece[]} pieces
 * @property {number} phase The quarter turns that the turrets have made, from 0 to 3.
 */

/**
 * @typedef {object} Step
 * @property {"playing" | "won" | "lost" | "refused"} outcome
 * @property {string} reason Why the move lost or was refused.
 * @property {Position[]} frames After the move itself, and after each drop, jump or exit that follows.
 */

/**
 * @typedef {object} Rules
 * @property {(board: Board) => Position} start
 * @property {(board: Board, position: Position, move: Move) => Step} play
 */

/**
 * An instant between two frames, with what the player needs to see on it.
 * @typedef {object} Moment
 * @property {Position} from
 * @property {Position} to
 * @property {number} progress From 0 to 1.
 * @property {number} flash Fades from 1 to 0 once the pieces have come to rest.
 * @property {"still" | "fresh" | "playing" | "won" | "lost"} state A still is a thumbnail.
 * @property {number} [selected] The bird to mark.
 */

export {};
