#include "formats/file_format.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "formats/read/draft.hpp"
#include "formats/save/level_lines.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith {
namespace {

/// JSON comes first, as it alone can tell without a whole line, and a pack may be one of any length.
std::array<const FileFormat*, 6> common_formats() {
  return {&json_format(), &csv_format(), &tmx_format(), &tiled_format(), &level_format(), &contest_format()};
}

template <class Test>
const FileFormat& first_format(std::span<const FileFormat* const> with_rules, const Syntax& syntax,
                               const Test& passes) {
  for (const FileFormat* format : common_formats()) {
    if (passes(*format)) return *format;
  }
  for (const FileFormat* format : with_rules) {
    if (passes(*format)) return *format;
  }
  for (const FileFormat* format : syntax.formats) {
    if (passes(*format)) return *format;
  }
  return level_format();
}

}  // namespace

EntrySource source_of(std::vector<Entry> entries) {
  return [entries = std::move(entries), next = std::size_t{0}]() mutable {
    return next < entries.size() ? std::optional(std::move(entries[next++])) : std::nullopt;
  };
}

void FileFormat::rewrite(const Entry& /*entry*/, const Change& /*change*/, TextEdit& /*text*/) const {
  throw InputError(fmt::format("{} is only read", about.noun));
}

void FileFormat::append(const Entry* /*last*/, const Change& change, TextEdit& text) const {
  text.add_paragraph(key_lines(change) + drawn_text(change.level));
}

std::string FileFormat::write_all(std::span<const Level> levels, const Collection& collection) const {
  std::string text = opening(collection);
  for (std::size_t i = 0; i < levels.size(); ++i) text += write(levels[i], i);
  return text + closing();
}

bool FileFormat::names(std::string_view file) const {
  const std::string name = lower_case(file);
  return std::ranges::any_of(about.extensions, [&](auto extension) { return name.ends_with(extension); });
}

const FileFormat& format_ahead(Input& input) {
  const LineReader::Mark here = input.lines.mark();
  std::span<const FileFormat* const> with_rules;
  if (input.catalog != nullptr) with_rules = input.catalog->source_formats();
  return first_format(with_rules, input.syntax, [&](const FileFormat& format) {
    const bool opens = format.opens(input);
    input.lines.rewind(here);
    return opens;
  });
}

const FileFormat& format_named(std::string_view file, Games games) {
  return first_format({}, Syntax(games), [&](const FileFormat& format) { return format.names(file); });
}

std::vector<const FileFormat*> written_formats(Games games) {
  std::vector<const FileFormat*> formats = Syntax(games).formats;
  std::erase_if(formats, [](const FileFormat* format) {
    return format->about.name.empty() || format->about.holds_rules;
  });
  formats.insert(formats.begin(), {&level_format(), &contest_format()});
  return formats;
}

std::vector<const FileFormat*> written_formats(const Catalog& catalog) {
  std::vector<const FileFormat*> formats = written_formats(catalog.games());
  formats.insert(formats.end(), catalog.source_formats().begin(), catalog.source_formats().end());
  return formats;
}

}  // namespace levelsmith
