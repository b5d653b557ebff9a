#include "formats/preamble.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/title.hpp"

namespace levelsmith {

void Preamble::begin_at(const Line& line) {
  if (draft.start.line == 0) draft.start = line.place();
}

void Preamble::add_key(const Line& line) {
  constexpr std::size_t most_keys = 200;
  if (draft.keys.size() == most_keys) {
    throw LevelTooLong(
        fmt::format("no board follows {} keys, so the rest of the file is not read", most_keys));
  }
  begin_at(line);
  draft.keys.push_back(line);
}

void Preamble::add_words(const Line& line) {
  const std::string_view title = title_of(line.text);
  if (title.empty()) return;
  const bool continues_paragraph = std::exchange(last_words_line, line.number) == line.number - 1;
  const bool heading = is_heading(line.text);
  const bool outranks_title = heading && !title_is_heading;
  if (!outranks_title && (continues_paragraph || heading != title_is_heading)) return;
  draft.title = title;
  title_is_heading = heading;
  if (!promises_board) draft.start = line.place();
}

}  // namespace levelsmith
