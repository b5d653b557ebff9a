#include "engine/game/entry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "engine/game/notation.hpp"

namespace levelsmith {

Place Origin::place_of(Cell cell) const {
  if (corner.line == 0) return start;
  if (rows.empty()) return {corner.line + cell.row, corner.column + cell.col};
  const Place row = rows[std::min<std::size_t>(cell.row, rows.size() - 1)];
  return {row.line, std::max(1, row.column + cell.col * cell_width)};
}

Diagnostic Entry::diagnose(const Flaw& flaw) const {
  const Cell cell = flaw.cell.value_or(Cell{});
  const Place place = origin.place_of(cell);
  Diagnostic diagnostic{flaw.harm == Harm::warning ? Severity::warning : Severity::error,
                        std::string(flaw.code), flaw.message, place.line, place.column};
  if (flaw.cell && origin.corner.line == 0) diagnostic.message += fmt::format(" ({})", describe(cell));
  if (std::cmp_less(cell.row, typed_rows.size())) {
    diagnostic.excerpt = typed_rows[cell.row];
  } else if (level.game != nullptr && level.board.size.contains(cell)) {
    diagnostic.excerpt = level.game->notation().write(level.board).row(cell.row);
  }
  diagnostic.caret = cell.col;
  return diagnostic;
}

Diagnostic Entry::diagnose_solution(std::string_view code, std::string message, int offset,
                                    std::string_view shown) const {
  const std::string hidden = "solution: " + std::string(offset, '.');
  return {Severity::error,
          std::string(code),
          std::move(message),
          origin.solution.line,
          origin.solution.column + offset,
          hidden + std::string(shown),
          static_cast<int>(hidden.size())};
}

Diagnostics Entry::diagnose_all(const Flaws& flaws) const {
  Diagnostics found;
  constexpr int most_of_a_code = 20;
  std::map<std::string_view, std::pair<int, std::size_t>> count_and_last;
  for (const Flaw& flaw : flaws) {
    auto& [count, last] = count_and_last[flaw.code];
    if (++count > most_of_a_code) continue;
    last = found.size();
    found.push_back(diagnose(flaw));
  }
  for (const auto& [code, seen] : count_and_last) {
    if (seen.first > most_of_a_code) found[seen.second].message += "; more like it are not listed";
  }
  return found;
}

void Entry::report(const Flaws& flaws) {
  for (Diagnostic& diagnostic : diagnose_all(flaws)) diagnostics.push_back(std::move(diagnostic));
}

void sort_by_place(Diagnostics& diagnostics) {
  std::ranges::sort(diagnostics, {},
                    [](const Diagnostic& d) { return std::tie(d.line, d.column, d.code, d.message); });
}

Entry file_fault(std::string file, std::string_view code, std::string message, int line) {
  Entry entry;
  entry.is_file_fault = true;
  entry.level.source = line > 0 ? fmt::format("{}:{}", file, line) : file;
  entry.origin.file = std::move(file);
  entry.origin.start = {line, line > 0 ? 1 : 0};
  entry.diagnostics.push_back(
      {Severity::error, std::string(code), std::move(message), line, entry.origin.start.column});
  return entry;
}

}  // namespace levelsmith
