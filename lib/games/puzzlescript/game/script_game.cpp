#include "games/puzzlescript/game/script_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>

#include "engine/core/text.hpp"
#include "engine/game/artist.hpp"
#include "engine/game/designer.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "games/puzzlescript/fast/expander.hpp"
#include "games/puzzlescript/formats/formats.hpp"

namespace levelsmith::puzzlescript {
namespace {

Declaration declare_script(const ScriptGame* game, const Compiled& compiled) {
  const Prelude& prelude = compiled.rules.script.prelude;
  Declaration about{.name = fmt::format("puzzlescript-{:016x}", compiled.essence.hash),
                    .title = prelude.title.empty() ? "PuzzleScript game" : prelude.title,
                    .source = compiled.rules.script.source,
                    .mechanics = make_mechanics(game, compiled),
                    .max_side = max_level_side,
                    .size_weight = 0.1};
  compiled.cast.declare(about);
  if (prelude.has_action) about.controls = steps_and({{'x', "action"}});
  for (const std::string& name : compiled.essence.rule_names) {
    if (about.event_names.size() < std::numeric_limits<Events>::digits) about.event_names.emplace_back(name);
  }
  return about;
}

std::vector<std::string_view> source_lines(std::string_view source) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= source.size();) {
    const std::size_t end = std::min(source.find_first_of("\r\n", start), source.size());
    lines.push_back(source.substr(start, end - start));
    start = end + (source.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

}  // namespace

Compiled::Compiled(std::string_view text)
    : rules(compile(text)), essence(rules.script), cast(rules.script, essence) {
  const std::vector<std::string_view> lines = source_lines(rules.script.source);
  std::map<std::string_view, std::vector<int>> places;
  for (const RuleLine& rule : rules.script.rule_lines) places[rule.name].push_back(rule.line);
  for (const std::string& name : essence.rule_names) {
    const std::vector<int>& own = places[name];
    const std::string_view first = lines[std::min<std::size_t>(own.front(), lines.size()) - 1];
    tags.push_back("needs-" + name);
    meanings.push_back(fmt::format("line{} {}: {}", own.size() > 1 ? "s" : "", fmt::join(own, ", "),
                                   valid_utf8(trimmed(first))));
  }
}

ScriptGame::ScriptGame(std::unique_ptr<const Compiled> compiled)
    : Game(declare_script(this, *compiled)),
      compiled_(std::move(compiled)),
      format_(make_format(*this)),
      listed_format_(format_.get()) {
  parts.notation = make_notation(*this);
  parts.inspector = make_inspector(*this);
  parts.designer = make_designer(*this);
  parts.artist = make_artist(*this);
}

ScriptGame::ScriptGame(std::string_view text) : ScriptGame(std::make_unique<Compiled>(text)) {}

ScriptGame::~ScriptGame() = default;

std::shared_ptr<const Stage> ScriptGame::stage(const Board& board) const {
  {
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(stages_, board, &Stage::board);
    if (known != stages_.end()) {
      std::rotate(stages_.begin(), known, known + 1);
      return stages_.front();
    }
  }
  const bool is_started = board.tiles.find(ground_in_play) != std::string::npos;
  auto made = std::make_shared<const Stage>(rules(), board, cast().position_of(board), is_started);
  constexpr std::size_t most_kept = 8;
  const std::scoped_lock lock(mutex_);
  if (stages_.size() == most_kept) stages_.pop_back();
  stages_.insert(stages_.begin(), made);
  return made;
}

std::vector<std::vector<std::string>> ScriptGame::objects_in(const Board& board) const {
  std::vector<std::vector<std::string>> cells;
  for (const std::vector<int>& items :
       items_by_cell(cast().listing_of(stage(board)->start->position, ground_in_play))) {
    std::vector<std::string>& names = cells.emplace_back();
    for (const int item : items) names.push_back(about().items[item].noun);
    std::ranges::sort(names);
  }
  return cells;
}

std::unique_ptr<AnyExpander> ScriptGame::expander(const Board& board) const {
  return make_expander(stage(board)->program());
}

std::vector<Events> ScriptGame::events(const Board& board, std::span<const Move> moves) const {
  const std::vector<std::string_view>& names = about().event_names;
  Position position = stage(board)->start->position;
  Interpreter interpreter(rules());
  interpreter.resume(position);
  std::vector<Events> all;
  for (const Move move : moves) {
    if (interpreter.press(position, control_keys[move.control]).kind > Ending::Kind::won) break;
    Events& events = all.emplace_back();
    for (std::size_t line = 0; line < script().rule_lines.size(); ++line) {
      const auto name = interpreter.matched()[line] ? std::ranges::find(names, script().rule_lines[line].name)
                                                    : names.end();
      if (name != names.end()) events |= Events{1} << (name - names.begin());
    }
  }
  return all;
}

Board ScriptGame::canonical(const Board& board) const {
  const bool is_started =
      !script().prelude.runs_rules_on_start || board.tiles.find(ground_in_play) != std::string::npos;
  Board plain = cast().listing_of(cast().position_of(board), is_started ? ground_in_play : ground_at_start);
  const auto stand_in = [&](const Piece& piece) {
    return essence().parts[cast().object_of(piece.type)].stand_in;
  };
  std::erase_if(plain.pieces, [&](const Piece& piece) { return stand_in(piece) < 0; });
  for (Piece& piece : plain.pieces) piece.type = cast().item_of(stand_in(piece));
  plain.sort_pieces();
  return plain;
}

}  // namespace levelsmith::puzzlescript
