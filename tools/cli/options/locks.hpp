#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "engine/game/board_spec.hpp"
#include "engine/game/level.hpp"
#include "formats/read/reader.hpp"

namespace levelsmith::cli {

/// `--lock` and `--template`: the cells that an editing command must leave alone.
class LockOptions {
 public:
  explicit LockOptions(Catalog& catalog) : catalog_(catalog) {}

  void add_to(Usage& usage);

  /// Throws `InputError` when a lock or the template does not fit the board.
  [[nodiscard]] FreeCells free_cells(const Level& level);

 private:
  /// Counted from 1.
  struct Area {
    Range<int> rows;
    Range<int> columns;
  };

  static Area parse_area(std::string_view text);

  Catalog& catalog_;
  std::vector<Area> areas_;
  std::string template_file_;
  std::optional<BoardTemplate> board_template_;
};

}  // namespace levelsmith::cli
