// Where a draft came from, the file or the database, as it is now.

/** @import { Card, Draft, FileEntry, Level, LevelFile } from "#workbench/types.js" */
import { draftOf, isSame } from "#workbench/drafts.js";
import { ask } from "#workbench/server.js";

/** @type {(level: Level) => unknown} */
const withSortedPieces = ({ board, ...details }) => [
  details,
  { ...board, pieces: board.pieces.map(({ kind, id, cells }) => `${kind} ${id} ${cells}`).sort() },
];

/**
 * The file and the database may list the pieces in another order.
 * @type {(a: Level, b: Level) => boolean}
 */
export const isSameLevel = (a, b) => isSame(withSortedPieces(a), withSortedPieces(b));

/**
 * Where the draft's level stands in the file as it was last saved, or -1. Others may have moved it.
 * @type {(draft: Draft, entries: FileEntry[]) => number}
 */
export const unchangedIndex = ({ saved, place }, entries) => {
  const matches = entries.flatMap(({ level }, index) => (level && isSameLevel(level, saved) ? [index] : []));
  return matches.find((index) => index === place?.index) ?? matches[0] ?? -1;
};

/** @type {(file: LevelFile, index: number) => Draft | undefined} */
export const fileDraft = ({ entries, version }, index) => {
  const level = entries[index]?.level;
  return level && draftOf(level, { place: { index, version } });
};

/**
 * Without an id, of the level that the workbench was started with.
 * @type {(id?: string) => Promise<Draft | undefined>}
 */
export const storedDraft = async (id) => {
  /** @type {Card | null} */
  const card = await ask("stored-level", { id });
  return card?.level && draftOf(card.level, { stored: { id: card.id, level: card.level } });
};

/**
 * The level as it now is at its origin; undefined if it has none, or is gone.
 * @type {(draft: Draft) => Promise<Draft | undefined>}
 */
export const reopened = async (draft) => {
  if (!draft.place) return draft.stored && storedDraft(draft.stored.id);
  /** @type {LevelFile} */
  const file = await ask("read-file");
  const index = file.version === draft.place.version ? -1 : unchangedIndex(draft, file.entries);
  return fileDraft(file, index < 0 ? draft.place.index : index);
};
