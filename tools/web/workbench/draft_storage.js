/** @import { Piece } from "#player/types.js" */
/** @import { Draft, GameInfo, Level, Session } from "#workbench/types.js" */
import { load, save } from "#player/storage.js";
import { toolOfPiece } from "#workbench/boards.js";

/** One for all the drafts of a port, so that histories cannot crowd the drafts out of the storage. */
const HISTORY_KEY = "levelsmith:history";
const MOST_HISTORY_CHARACTERS = 250_000;

/** Differs with each run of the server, and is too little of the token to be of use. */
const RUN = location.search.slice(-6);

/** @type {(drafts: Draft[]) => Draft[]} */
const lastThatFit = (drafts) => {
  let room = MOST_HISTORY_CHARACTERS;
  return drafts.slice(drafts.findLastIndex((draft) => (room -= JSON.stringify(draft).length) < 0) + 1);
};

/** Levels that an earlier release kept have none. @type {(level: Level) => Level} */
const withText = (level) => level && { ...level, text: level.text ?? "" };

/**
 * The draft as one of a game whose rules, and perhaps objects, have changed.
 * @type {(game: GameInfo, draft: Draft) => Draft}
 */
const underRules = (game, draft) => {
  const { level, saved, strays } = draft;
  /** @type {(level: Level, pieces: Piece[]) => Level} */
  const renewed = (old, pieces) => ({
    ...old,
    board: {
      ...old.board,
      game: game.name,
      tiles: game.empty.repeat(old.board.tiles.length),
      pieces: pieces.filter((it) => toolOfPiece(game, it)),
    },
  });
  const fits = strays?.rows === level.board.rows && strays.cols === level.board.cols;
  const pieces = [...level.board.pieces, ...(fits ? strays.pieces : [])];
  const gone = pieces.filter((it) => !toolOfPiece(game, it));
  return {
    ...draft,
    level: renewed(level, pieces),
    saved: renewed(saved, saved.board.pieces),
    stored: level.board.game === game.name ? draft.stored : undefined,
    // A draft without changes is read from the file again.
    strays:
      gone.length > 0 && (strays || JSON.stringify(level) !== JSON.stringify(saved))
        ? { ...level.board, pieces: gone }
        : undefined,
  };
};

/** A draft and its history in the browser's storage, which tabs share. */
export class DraftStorage {
  #session;
  #key;
  /** Of what this tab last wrote or read. */
  #revision = NaN;

  /**
   * @param {Session} session
   * @param {() => void} onNews
   */
  constructor(session, onNews) {
    this.#session = session;
    // While a file's game cannot be read, its draft must not be written over.
    this.#key = `levelsmith:draft:${session.subject}${session.gameFile.game && ":game"}`;
    addEventListener("storage", ({ key }) => key === this.#key && onNews());
  }

  /** @param {Draft} draft */
  keep(draft) {
    this.#revision = Math.random();
    save(this.#key, { ...draft, revision: this.#revision, run: RUN, fileGame: this.#session.gameFile.game });
  }

  /** Other tabs hear of it with the next `keep`. @param {Draft[]} past @param {Draft[]} future */
  keepHistory(past, future) {
    save(HISTORY_KEY, {
      key: this.#key,
      fileGame: this.#session.gameFile.game,
      past: lastThatFit(past),
      future: lastThatFit(future),
    });
  }

  /** What is kept, unless this tab knows of it. */
  news() {
    const kept = /** @type {Partial<Draft> & {revision?: number, run?: string, fileGame?: string} | null} */ (
      load(this.#key)
    );
    // A draft from before there was a history has only a level, its locks, its saved copy and its place.
    const { revision = 0, run, fileGame, ...parts } = kept ?? {};
    const current = this.#renewed(/** @type {Draft} */ ({ opening: 0, ...parts }), fileGame);
    if (revision === this.#revision || !this.#canOpen(current)) return undefined;
    this.#revision = revision;
    const history = /** @type {{key: string, fileGame?: string, past: Draft[], future: Draft[]} | null} */ (
      load(HISTORY_KEY)
    );
    const { past = [], future = [] } = history?.key === this.#key ? history : {};
    /** @type {(drafts: Draft[]) => Draft[]} */
    const renewed = (drafts) => drafts.map((it) => this.#renewed(it, history?.fileGame));
    return { current, past: renewed(past), future: renewed(future), isOfThisRun: run === RUN };
  }

  /**
   * A draft of the file's game goes with that game through its changes.
   * @param {Draft} draft
   * @param {string | undefined} fileGame Its name when the draft was kept.
   */
  #renewed(draft, fileGame) {
    const game = this.#session.games.find(({ name }) => name === this.#session.gameFile.game);
    const whole = { ...draft, level: withText(draft.level), saved: withText(draft.saved) };
    return game && fileGame && draft.level?.board?.game === fileGame ? underRules(game, whole) : whole;
  }

  /** @param {Draft} draft */
  #canOpen({ level, saved }) {
    return saved && this.#session.games.some(({ name }) => name === level?.board?.game);
  }
}
