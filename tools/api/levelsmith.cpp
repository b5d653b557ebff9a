#include <fmt/core.h>

#include <filesystem>
#include <levelsmith/levelsmith.hpp>
#include <nlohmann/json.hpp>

#include "db/store.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/design/generate/generator.hpp"
#include "engine/design/validate/duplicates.hpp"
#include "engine/game/notation.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/any_win.hpp"
#include "formats/read/reader.hpp"
#include "formats/write/diagnostic_text.hpp"
#include "formats/write/records.hpp"
#include "output/explanation/explained_level.hpp"
#include "translation.hpp"

namespace levelsmith {
namespace {

template <class Action>
auto with_public_errors(const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw api::Error(api::Error::Kind::input, error.what());
  } catch (const StorageError& error) {
    throw api::Error(api::Error::Kind::storage, error.what());
  }
}

std::vector<Level> sound_levels(std::string_view text, const Game* game) {
  std::vector<Level> levels;
  for (Entry& entry : read_entries(text, translation::catalog(), game)) {
    for (const Diagnostic& diagnostic : entry.diagnostics) {
      if (diagnostic.severity != Severity::error) continue;
      throw InputError(std::string(trimmed_right(diagnostic_text(entry.origin.file, diagnostic))));
    }
    levels.push_back(std::move(entry.level));
  }
  return levels;
}

Level only_level(const api::Level& level) {
  std::vector<Level> levels = sound_levels(level.text, nullptr);
  if (levels.size() != 1) throw InputError("the text has " + counted(levels.size(), "level") + ", not one");
  return std::move(levels.front());
}

}  // namespace

std::string api::version() {
  return LEVELSMITH_VERSION;
}

std::vector<api::Level> api::read(std::string_view text, std::string_view game) {
  return with_public_errors([&] {
    std::vector<Level> levels;
    for (const auto& level : sound_levels(text, translation::game_named(game))) {
      levels.push_back(translation::outward(level));
    }
    return levels;
  });
}

api::Answer api::solve(const Level& level, const Limits& limits) {
  return with_public_errors([&] {
    const auto inner = only_level(level);
    Solver solver;
    return translation::outward(inner,
                                shortest_answer(solver, inner, translation::inward(limits), Want::moves));
  });
}

api::Answer api::solve_any(const Level& level, const Limits& limits) {
  return with_public_errors([&] {
    const auto inner = only_level(level);
    return translation::outward(
        inner, find_any_win(*inner.game, inner.board, translation::inward(limits), given_win(inner)));
  });
}

api::Rating api::rate(const Level& level, const Limits& limits) {
  return with_public_errors([&] {
    const auto inner = only_level(level);
    return translation::outward(inner, Rater().rate(inner, translation::inward(limits)));
  });
}

std::string api::explain(const Level& level, const Limits& limits) {
  return with_public_errors([&] {
    const auto inner = only_level(level);
    Rater rater;
    const ExplainedLevel explained{
        inner, inner.name, levelsmith::explain(rater, inner, translation::inward(limits), Model::standard())};
    return json_line(explanation_json(explained));
  });
}

std::vector<api::Step> api::play(const Level& level, std::string_view moves) {
  return with_public_errors([&] {
    const auto inner = only_level(level);
    const ParsedMoves parsed = inner.game->notation().read_moves(inner.board, moves);
    if (!parsed.error.empty())
      throw InputError(
          fmt::format("the moves cannot be read at character {}: {}", parsed.error_offset + 1, parsed.error));
    std::vector<Step> steps;
    for (const TracedMove& traced : trace_moves(inner, parsed.moves))
      steps.push_back(translation::outward(*inner.game, traced));
    return steps;
  });
}

std::vector<api::Validation> api::validate(std::string_view text, const Checks& checks,
                                           const Limits& limits) {
  return with_public_errors([&] {
    const levelsmith::Checks inner{.contest = checks.contest, .strict = checks.strict};
    Solver solver;
    DuplicateFinder duplicates;
    std::vector<Validation> validations;
    for (const Entry& entry : read_entries(text, translation::catalog())) {
      if (limits.stop != nullptr && *limits.stop) break;
      auto validation = check_level(solver, entry, inner, translation::inward(limits));
      if (auto duplicate = entry.playable ? duplicates.check(entry, validation.id) : std::nullopt)
        validation.findings.push_back(std::move(*duplicate));
      validations.push_back(translation::outward(entry, validation, inner));
    }
    return validations;
  });
}

std::vector<api::RatedLevel> api::generate(const Recipe& recipe) {
  return with_public_errors([&] {
    std::vector<RatedLevel> levels;
    const auto deliver = [&](const generation::Delivery& delivery) {
      for (const auto& rated : delivery.added) levels.push_back(translation::outward(rated));
    };
    generation::generate(generation::make_plan(translation::inward(recipe), recipe.stop), {},
                         {.deliver = deliver}, recipe.stop);
    return levels;
  });
}

void api::query(const std::string& database, const Query& query,
                const std::function<void(const RatedLevel&)>& visit) {
  with_public_errors([&] {
    // The file of a game goes first, for its looks. The database may then bring a name or a tag.
    if (std::error_code ignored; std::filesystem::is_regular_file(query.game, ignored))
      translation::game_named(query.game);
    if (std::error_code ignored; !std::filesystem::exists(database, ignored)) translation::inward(query);
    const db::Store store(database, db::Access::read, translation::catalog());
    store.for_each(translation::inward(query),
                   [&](const levelsmith::RatedLevel& rated) { visit(translation::outward(rated)); });
  });
}

}  // namespace levelsmith
