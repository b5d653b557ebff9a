// Levels as text: pasted, copied, and in the file that the workbench was started with.
#include <mutex>

#include "engine/core/atomic_file.hpp"
#include "engine/core/error.hpp"
#include "formats/read/reader.hpp"
#include "formats/save/edited_file.hpp"
#include "formats/write/level_file.hpp"
#include "web/server/level_json.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {
namespace {

/// A board that is only unfinished can be opened; one that could not be read cannot.
Json entry_json(const Entry& entry) try {
  const Level& level = entry.level;
  const auto error = std::ranges::find(entry.diagnostics, Severity::error, &Diagnostic::severity);
  if (!is_whole(entry))
    throw InputError(error != entry.diagnostics.end() ? error->message : "it has no board");
  return {{"line", entry.origin.start.line}, {"level", level_json(level)}};
} catch (const InputError& error) {
  return {{"line", entry.origin.start.line}, {"problem", error.what()}};
}

Json entries_json(std::string_view text, Catalog& catalog, const Game* game) {
  Json list = Json::array();
  for (const Entry& entry : read_entries(text, catalog, game)) list.push_back(entry_json(entry));
  return list;
}

std::string version_of(const std::string& text) {
  return std::to_string(std::hash<std::string>()(text));
}

EditedFile edited_file(const Workbench& workbench, const std::string& text) {
  return {workbench.file, text, workbench.catalog, workbench.game};
}

Json file_json(const Workbench& workbench, const std::string& text) {
  const EditedFile file = edited_file(workbench, text);
  Json entries = Json::array();
  for (const Entry& entry : file.levels()) entries.push_back(entry_json(entry));
  return {{"version", version_of(text)}, {"entries", std::move(entries)}};
}

}  // namespace

Json route::read_text(const Call& call) {
  return entries_json(call.text("text"), call.workbench.catalog, nullptr);
}

Json route::write_text(const Call& call) {
  return level_text(level_from(call.request, call.workbench.catalog));
}

Json route::read_file(const Call& call) {
  return file_json(call.workbench, call.workbench.file_text());
}

Json route::save_file(const Call& call) {
  static std::mutex saving;
  const std::lock_guard lock(saving);
  const Workbench& workbench = call.workbench;
  const std::string text = workbench.file_text();
  if (version_of(text) != call.text("version"))
    return {{"saved", false}, {"file", file_json(workbench, text)}};
  const std::string rewritten =
      edited_file(workbench, text)
          .with_level(call.request.at("index"),
                      drafted_level_from(call.request.at("level"), call.workbench.catalog));
  update_file_atomically(workbench.file, rewritten);
  return {{"saved", true}, {"file", file_json(workbench, rewritten)}};
}

}  // namespace levelsmith::web
