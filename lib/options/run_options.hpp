#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/design/generate/recipe.hpp"
#include "engine/game/catalog.hpp"
#include "formats/write/records.hpp"
#include "options/usage.hpp"

namespace levelsmith::options {

/// What a run of the generator was asked for, before the files that it names are read.
struct RunOptions {
  generation::Recipe recipe;
  /// Counts by the names that a game's file gives its objects.
  std::vector<std::pair<std::string, Range<int>>> objects;
  /// Paths or ids of levels to vary.
  std::vector<std::string> from;
  /// Which levels of each of those files, from 1.
  Range<int> places;
  std::string template_file;
  std::string model_file;
  bool skips_polish = false;
  std::optional<std::uint64_t> max_memory;
};

void add_run_options(Usage& usage, RunOptions& run, Catalog& catalog);
/// `set_fields` reads it back.
Json run_options_record(const RunOptions& run);

/// `--max-states`, which is returned, and `--max-memory`.
Option& add_budget_options(Usage& usage, std::optional<std::uint64_t>& states,
                           std::optional<std::uint64_t>& memory);

}  // namespace levelsmith::options
