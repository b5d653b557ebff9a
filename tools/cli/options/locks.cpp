#include "cli/options/locks.hpp"

#include <fmt/core.h>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"
#include "formats/read/reader.hpp"

namespace levelsmith::cli {

LockOptions::Area LockOptions::parse_area(std::string_view text) {
  const std::vector<std::string_view> parts = split_at_commas(text);
  if (parts.size() != 2) {
    throw InputError(
        fmt::format("'{}' is not a row and a column, such as 3,5 or 2..4,1..", terminal_safe(text)));
  }
  return {count_range(1).parse(parts[0]), count_range(1).parse(parts[1])};
}

void LockOptions::add_to(Usage& usage) {
  usage.list("--lock", areas_, Value<Area>{{"ROW,COLUMN"}, parse_area},
             "Leave these cells alone. Each is a number from 1, or a range; repeat it for more");
  usage.option("--template", template_file_, path(),
               "A copy of the board with '?' on the only cells that may change");
}

FreeCells LockOptions::free_cells(const Level& level) {
  const Size size = level.board.size;
  const auto misfit = [&](std::string_view fault) {
    return InputError(fmt::format("{}, but the board of {} is {}x{}", fault, terminal_safe(level.source),
                                  size.rows, size.cols));
  };
  std::vector<bool> locked(size.area());
  if (!template_file_.empty()) {
    if (!board_template_)
      board_template_ =
          read_template(read_whole_file(template_file_, 1), template_file_, catalog_, level.game);
    const Size drawn = board_template_->board.size;
    if (drawn != size) throw misfit(fmt::format("--template is {}x{}", drawn.rows, drawn.cols));
    locked = board_template_->locked;
  }
  for (const Area& area : areas_) {
    const Cell corner{area.rows.low.value_or(1) - 1, area.columns.low.value_or(1) - 1};
    if (!size.contains(corner)) {
      throw misfit(fmt::format("--lock names row {}, column {}", corner.row + 1, corner.col + 1));
    }
    for (int index = 0; index < size.area(); ++index) {
      const Cell cell = size.cell(index);
      if (area.rows.contains(cell.row + 1) && area.columns.contains(cell.col + 1)) locked[index] = true;
    }
  }
  return FreeCells(size, std::move(locked));
}

}  // namespace levelsmith::cli
