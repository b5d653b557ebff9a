#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "formats/diagnostic_text.hpp"
#include "formats/reader.hpp"

namespace levelsmith {

ByteSource bytes_of(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

std::vector<Entry> read_entries(std::string_view text, const Game* game) {
  LevelReader reader(bytes_of(text), "<text>", game);
  std::vector<Entry> entries;
  while (auto entry = reader.next()) entries.push_back(std::move(*entry));
  return entries;
}

Level parse_level(std::string_view text, const Game* game) {
  std::vector<Entry> entries = read_entries(text, game);
  for (const Entry& entry : entries) {
    if (entry.playable) continue;
    std::string findings;
    for (const Diagnostic& diagnostic : entry.diagnostics)
      findings += diagnostic_text(entry.origin.file, diagnostic);
    throw InputError(std::string(trimmed(findings)));
  }
  if (entries.size() != 1)
    throw InputError("expected one level, but the text has " + std::to_string(entries.size()));
  return std::move(entries.front().level);
}

}  // namespace levelsmith
