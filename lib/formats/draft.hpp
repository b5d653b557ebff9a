#pragma once

#include <forward_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/game/notation.hpp"
#include "formats/line_reader.hpp"
#include "formats/link.hpp"

namespace levelsmith {

struct SizeLine {
  Size size;
  Line line;
};

/// The lines of one level, sorted by what they are but not yet understood.
struct Draft {
  Format format = Format::level;
  int case_number = 0;
  Place start;
  std::string_view title;
  /// Unknown keys too.
  std::vector<Line> keys;
  std::optional<SizeLine> size;
  /// At most one more than the longest side.
  std::vector<Line> rows;
  int cell_width = 1;
  /// The text of lines that do not stand in the file as they are. So move a draft, and never copy it.
  std::forward_list<std::string> kept;

  Line keep(std::string text, int line) { return {kept.emplace_front(std::move(text)), {}, line}; }
  void add_key(std::string_view key, const std::string& value, int line);
};

/// Turns drafts into entries.
class EntryMaker {
 public:
  EntryMaker(std::string file, const Game* forced_game);

  [[nodiscard]] const std::string& file() const { return file_; }

  Entry from_rows(Draft draft);
  [[nodiscard]] Entry from_solver_rows(const Draft& draft) const;
  /// `content` is that of a link which starts at `place`; it may have been joined from several lines.
  [[nodiscard]] Entry from_link(const Draft& draft, std::string_view content, Place place) const;
  /// A contest case whose rows follow its size line. Empty unless all of it is tiles, as their game spells
  /// them.
  std::optional<Entry> from_clean_case(const Draft& draft, BoardText text);

 private:
  [[nodiscard]] Entry begin_entry(const Draft& draft) const;
  const Game& guess_game(const Draft& draft, std::string_view cells);

  std::string file_;
  const Game* forced_game_;
  const Game* game_of_last_case_ = nullptr;
};

}  // namespace levelsmith
