#include "formats/save/edited_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "formats/file_format.hpp"
#include "formats/read/reader.hpp"
#include "formats/save/change.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith {
namespace {

/// All that was read of an entry but its board, and its places, which a save may move.
std::string reading_of(const Entry& entry) {
  std::string text = fmt::format("{}\n", fmt::join(entry.typed_rows, "\n"));
  for (const std::string_view key : level_keys) {
    if (key != "game" || entry.level.game != nullptr) text += key_lines(key, value_of(entry.level, key));
  }
  for (const Diagnostic& diagnostic : entry.diagnostics) text += diagnostic.code + '\n';
  for (const auto& [title, moves] : entry.saved_games) text += fmt::format("{}\n{}\n", title, moves);
  return text + std::to_string(entry.origin.case_number);
}

/// The level's moves as they are spelt on a board; empty if it has none, or they cannot be made there.
std::string moves_on(const Board& board, const Level& level) {
  const bool has_moves = level.given_solution && can_spell(*level.given_solution, *level.game, board);
  return has_moves ? level.game->notation().write_moves(board, *level.given_solution) : "";
}

/// Moves that do not fit the new board are spelt for the old one.
std::string saved_value(const Level& level, std::string_view key, const Entry* old) {
  if (key != "solution") return value_of(level, key);
  const std::string moves = moves_on(level.board, level);
  return moves.empty() && old != nullptr && old->level.game == level.game ? moves_on(old->level.board, level)
                                                                          : moves;
}

std::vector<KeyChange> changed_keys(const Entry* old, const Level& level) {
  std::vector<KeyChange> keys;
  for (const std::string_view key : level_keys) {
    std::string value = saved_value(level, key, old);
    const bool cannot_be_spelt = key == "solution" && value.empty() && level.given_solution;
    if (!cannot_be_spelt && value != (old != nullptr ? value_of(old->level, key) : ""))
      keys.push_back({key, std::move(value)});
  }
  return keys;
}

bool solution_reads_back(const Entry& found, const Entry* old, const Level& level) {
  // What the file says is then not known, or is known to be of no use until the board is mended.
  if (!found.playable || (level.given_solution && moves_on(level.board, level).empty())) return true;
  if (found.level.given_solution == level.given_solution) return true;
  if (old == nullptr) return false;
  // A solution that was there all along comes to light: on a mended board, or from behind a forgotten one.
  if (!level.given_solution) return !old->level.given_solution || !old->saved_games.empty();
  // A link's replay passes over the moves that the new board blocks.
  return level.given_solution == old->level.given_solution && old->origin.move_offsets.empty();
}

std::vector<std::string_view> misread_keys(const Entry& found, const Entry* old, const Level& level) {
  std::vector<std::string_view> keys;
  for (const std::string_view key : level_keys) {
    const bool takes_the_header =
        key == "author" && old == nullptr && level.author.empty() && found.collection != nullptr;
    const bool is_right = key == "solution"
                              ? solution_reads_back(found, old, level)
                              : takes_the_header || value_of(found.level, key) == value_of(level, key);
    if (!is_right) keys.push_back(key);
  }
  return keys;
}

/// False if they were all forced already.
bool force_keys(const std::vector<std::string_view>& names, const Entry* old, Change& change) {
  bool is_news = false;
  for (const std::string_view name : names) {
    if (change.find(name) == nullptr) change.keys.push_back({name, saved_value(change.level, name, old)});
    is_news |= !std::exchange(std::ranges::find(change.keys, name, &KeyChange::name)->is_forced, true);
  }
  std::ranges::sort(change.keys, {},
                    [](const KeyChange& key) { return std::ranges::find(level_keys, key.name); });
  return is_news;
}

}  // namespace

bool is_whole(const Entry& entry) {
  const Level& level = entry.level;
  if (entry.playable) return true;
  if (level.game == nullptr || level.board.tiles.empty()) return false;
  const BoardText text = level.game->notation().write(level.board);
  for (int row = 0; row < std::min<int>(text.size.rows, static_cast<int>(entry.typed_rows.size())); ++row) {
    if (lower_case(trimmed(text.row(row))) != lower_case(trimmed(entry.typed_rows[row]))) return false;
  }
  return true;
}

bool can_spell(const Moves& moves, const Game& game, const Board& board) {
  if (has_fatal(game.inspector().inspect(board))) return false;
  const std::vector<Element> actors = game.inspector().actors(board);
  return std::ranges::all_of(
      moves, [&](Move move) { return std::ranges::count(actors, move.actor, &Element::id) > 0; });
}

EditedFile::EditedFile(std::string name, std::string text, Catalog& catalog, const Game* game)
    : name_(std::move(name)), text_(std::move(text)), catalog_(catalog), game_(game) {
  LevelReader reader(bytes_of(text_), name_, catalog, game, Layouts::kept);
  while (auto entry = reader.next()) {
    if (!entry->is_file_fault) {
      levels_.push_back(std::move(*entry));
    } else if (entry->diagnostics.front().code != "no-level") {
      ++faults_;
    }
  }
}

bool EditedFile::keeps_the_rest(const EditedFile& other, std::size_t index) const {
  if (levels_.size() != std::max(other.levels_.size(), index + 1) || faults_ > other.faults_) return false;
  for (std::size_t i = 0; i < other.levels_.size(); ++i) {
    const Entry& was = other.levels_[i];
    if (i != index &&
        (levels_[i].level.board != was.level.board || reading_of(levels_[i]) != reading_of(was)))
      return false;
  }
  return true;
}

std::string EditedFile::with_level(std::size_t index, const Level& level) const try {
  index = std::min(index, levels_.size());
  const Entry* old = index < levels_.size() ? &levels_[index] : nullptr;
  const Entry* guide = old != nullptr || levels_.empty() ? old : &levels_.back();
  if (old != nullptr ? !is_whole(*old) : levels_.empty() && faults_ > 0)
    throw InputError("what cannot be read is not written over");
  const FileFormat& format = guide != nullptr ? *guide->layout->format : format_named(name_, catalog_);

  Change change{level, old == nullptr || old->level.board != level.board, changed_keys(old, level), catalog_,
                name_};
  if (!change.redraws && change.keys.empty()) return text_;
  std::string problem;
  for (bool goes_on = true; goes_on;) {
    TextEdit edit(text_);
    if (old != nullptr) {
      format.rewrite(*old, change, edit);
    } else {
      format.append(guide, change, edit);
    }
    EditedFile saved(name_, edit.result(), catalog_, game_);
    // A board that is unfinished may be taken for another game's, or for none.
    std::vector<std::string_view> misread{"game"};
    const Entry* found = saved.keeps_the_rest(*this, index) ? &saved.levels_[index] : nullptr;
    if (found == nullptr) {
      problem = "without a change to how the rest of the file reads";
      if (change.find("name") != nullptr) misread.emplace_back("name");
    } else if (!is_whole(*found) || !format.is_same_board(found->level, level)) {
      problem = "so that its board reads back the same";
    } else {
      misread = misread_keys(*found, old, level);
      if (misread.empty()) return std::move(saved.text_);
      problem = fmt::format("so that its {} reads back the same", misread.front());
    }
    goes_on = force_keys(misread, old, change);
  }
  throw InputError(fmt::format("{} cannot hold this level {}", format.about.noun, problem));
} catch (const InputError& error) {
  throw InputError(fmt::format(
      "{} is left as it was: {}. `levelsmith convert --to level` makes a file that takes any level",
      terminal_safe(name_), error.what()));
}

}  // namespace levelsmith
