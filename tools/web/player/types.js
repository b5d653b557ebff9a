// The shapes of the data that lib/output/packs/web_page.cpp writes into the page, and of the player's own.

/** @import { Renderer } from "#player/renderer.js" */

/**
 * @typedef {object} Piece
 * @property {string} kind
 * @property {number} id
 * @property {number[]} cells Numbered row by row.
 */

/**
 * @typedef {object} Board
 * @property {string} game
 * @property {number} rows
 * @property {number} cols
 * @property {string} tiles
 * @property {Piece[]} pieces
 * @property {{letter: string, name: string}[]} [actions] In a scene, the controls beyond the four steps.
 * @property {unknown} [moduleData] In a scene, what a module that several games share is told of this one.
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect */
/** @typedef {{x: number, y: number, scale?: number, turns?: number, flipped?: boolean}} Placement */

/**
 * One step of a recorded drawing. Paths are SVG path data.
 * @typedef {{fill: string, colour: string} | {stroke: string, colour: string, width: number}
 *   | {clip: string} | {push: Placement} | {pop: true}} DrawingStep
 */

/** @typedef {[drawing: number, x: number, y: number]} Part */

/**
 * A position of a state graph. Each actor has a step for each control, whose frames are other nodes.
 * @typedef {{id: number, parts: Part[], actors: (Actor & {steps: Step<number>[]})[]}} GraphNode
 */

/**
 * How a game's boards are drawn with a designer's pictures.
 * @typedef {object} Looks
 * @property {Record<string, string>} pictures From the game's name for one to the theme's.
 * @property {string} empty The name of the tile that can do without a picture, over a backdrop or a colour.
 * @property {boolean} hasPlainBackdrop Whether the scenery's first step can be left out.
 */

/**
 * @typedef {object} Dressing What a pack's page adds to a scene.
 * @property {[name: string, x: number, y: number][]} [ground] The scenery's parts, from the bottom up.
 * @property {Looks & {imageOf: (name: string) => HTMLImageElement | undefined, backdrop?: HTMLImageElement,
 *   colour?: string}} [looks]
 */

/**
 * A board with its artwork, which is given by places in the pack's `drawings`. It has sprites for its game's
 * module, or else a graph.
 * @typedef {Board & Dressing & {bounds: Rect, scenery: number, sprites: Record<string, number>,
 *   graph?: GraphNode[]}} Scene
 */

/**
 * @typedef {object} Move
 * @property {number} actor
 * @property {number} direction A place among the controls: up, right, down, left, and then the actions.
 */

/**
 * @typedef {object} Level
 * @property {string} id
 * @property {string} name Empty for a level without one.
 * @property {string} title
 * @property {string} author
 * @property {string} text Words for the player.
 * @property {string} [world] The title of its part of the pack.
 * @property {string} [intro] Of the world that it opens.
 * @property {string} [date] As 2027-01-31, in a daily pack.
 * @property {number} par
 * @property {boolean} isParProved Or else par is only the best known.
 * @property {{difficulty: number, band: string}} [rating] For testers.
 * @property {Move[] | null} solution
 * @property {Scene} scene
 */

/**
 * @typedef {object} Theme
 * @property {string} author
 * @property {string} credits
 * @property {string} intro
 * @property {string} ending
 * @property {number} unlock How many unsolved levels are open at a time; 0 for all.
 * @property {boolean} hasHints
 * @property {boolean} hasSolutionButton
 * @property {Partial<Record<"page" | "panel" | "text" | "accent" | "board", string>>} colours As #rrggbb.
 * @property {Record<string, string>} words
 * @property {Record<string, string>} pictures Data URLs.
 * @property {Record<string, string>} sounds Data URLs, or digits.
 */

/**
 * @typedef {object} Pack
 * @property {string} identity Empty for a pack with neither a name nor a title.
 * @property {string} title
 * @property {boolean} isPlaytest
 * @property {Theme} theme
 * @property {Record<string, {title: string, looks: Looks, moduleData?: unknown,
 *   examples: {text: string, scene: Scene}[]}>} games
 * @property {Level[]} levels
 * @property {DrawingStep[][]} drawings
 */

/** @typedef {unknown} Position Only its game looks inside one. None is ever changed. */
/** @typedef {{id: number, name: string, cells: number[]}} Actor What the player moves, from its first cell. */

/**
 * @template [P=Position]
 * @typedef {object} Step
 * @property {"playing" | "won" | "lost" | "refused"} outcome
 * @property {string} reason Why the move lost or was refused.
 * @property {P[]} frames After the move itself, and after each thing that follows from it.
 */

/**
 * An instant between two frames, with what the player needs to see on it.
 * @template [P=Position]
 * @typedef {object} Moment
 * @property {P} from
 * @property {P} to
 * @property {number} progress From 0 to 1.
 * @property {number} flash Fades from 1 to 0 once the pieces have come to rest.
 * @property {"still" | "fresh" | "playing" | "won" | "lost"} state A still is a thumbnail.
 * @property {number} [selected] The actor to mark.
 */

/**
 * All that the player knows of a game: the default export of games/FOLDER/NAME.js.
 * @template [P=Position]
 * @typedef {object} Game
 * @property {(board: Board) => P} start
 * @property {(board: Board, position: P, move: Move) => Step<P>} play
 * @property {(position: P) => string} keyOf Equal for equal positions only.
 * @property {(position: P) => Actor[]} actors In the order of their ids.
 * @property {(renderer: Renderer, moment: Moment<P>) => void} paint Draws over the scenery.
 * @property {(board: Board) => string} aim Shown before the first move.
 * @property {(board: Board, position: P) => boolean} [isDead] A cheap proof that no win is left, for hints.
 * @property {(board: Board, position: P, cell: number) => Move[]} [walkTo] The moves for a tap on the cell,
 *   which change nothing else; none if there is no such way.
 * @property {(board: Board, from: P, move: Move, to?: P) => {sounds: string[], message?: string}} [cues] What a
 *   move gives the player to hear and to read. `to` is missing if it was refused.
 * @property {number} [hintMs] How long a hint may search, where a move can take any time.
 * @property {string} [help] Added to the help on controls.
 * @property {(position: P) => Actor[]} [pieces] What a screen reader is told of, if more than the actors.
 * @property {(from: P, to: P) => number} [frameMs] How long a frame after a move's first takes.
 * @property {{label: string, paintPortrait: (renderer: Renderer, actor: number) => void}} [choice] For a game with
 *   several actors: the id and label of their buttons, and each one's picture on a board of 1 by 2 cells.
 */

export {};
