#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "formats/write/records.hpp"
#include "web/server/game_file.hpp"
#include "web/server/workbench.hpp"

// What the page can ask. tools/web/workbench/types.js has the shapes of the answers.
namespace levelsmith::web {

struct Call {
  const Workbench& workbench;
  GameFile& game_file;
  const Json& request;
  /// Stopped when the page asks, leaves, or starts another search of the kind.
  Budget budget;
  /// Tells the page of something before the end, from any thread.
  std::function<void(const Json&)> send;

  [[nodiscard]] std::string text(const char* field) const { return request.value(field, ""); }
};

/// Each returns its answer, or throws a message for the user.
namespace route {

// session.cpp
Json session(const Call& call);
Json games(const Call& call);
Json picture(const Call& call);
Json playable(const Call& call);
// analysis.cpp
Json analyse(const Call& call);
// suggestions.cpp
Json tweak(const Call& call);
Json fill(const Call& call);
// level_files.cpp
Json read_text(const Call& call);
Json write_text(const Call& call);
Json read_file(const Call& call);
Json save_file(const Call& call);
// game_file.cpp
Json watch_file(const Call& call);
Json compare_rules(const Call& call);
// level_saving.cpp
Json stored_level(const Call& call);
Json mark(const Call& call);
Json save_stored(const Call& call);
// stored_levels.cpp
Json browse(const Call& call);
Json generate(const Call& call);
// packs.cpp
Json list_packs(const Call& call);
Json open_pack(const Call& call);
Json choose_pack(const Call& call);
Json arrange_pack(const Call& call);
Json export_pack(const Call& call);

}  // namespace route

/// The filters of `query`, for the page to build a form from.
Json describe_filters(Catalog& catalog);

}  // namespace levelsmith::web
