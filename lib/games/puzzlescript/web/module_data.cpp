// The `Rulebook` of tools/web/player/games/puzzlescript/rulebook.js.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "formats/write/records.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {
namespace {

constexpr std::array win_count_words{"no", "some", "all"};

std::string one_such(const Thing& thing) {
  if (thing.name == "player") return "the player";
  return (std::string_view("aeiou").find(thing.name.front()) == std::string_view::npos ? "a " : "an ") +
         thing.name;
}

/// The language's `on` only means in the same cell, so the layers say which is put on which.
std::string condition_in_words(const WinCondition& condition) {
  using Count = WinCondition::Count;
  const auto& [count, subject, place, line] = condition;
  if (count == Count::no) return "leave no " + subject.name + (place ? " on " + one_such(*place) : "");
  if (!place) return "make " + one_such(subject) + " appear";
  const bool is_one = count == Count::some || subject.name == "player";
  const std::string subjects = is_one ? one_such(subject) : "every " + subject.name;
  const bool is_below = subject.tests.front().slot < place->tests.front().slot;
  return fmt::format("get {} onto {}", is_below ? one_such(*place) : subjects,
                     is_below ? subjects : one_such(*place));
}

std::string aim_in_words(const Script& script) {
  std::vector<std::string> conditions(script.win_conditions.size());
  std::ranges::transform(script.win_conditions, conditions.begin(), condition_in_words);
  return conditions.empty() ? "" : fmt::format("To win, {}.", fmt::join(conditions, ", and "));
}

std::vector<Way> ways_named(const std::vector<std::string>& words) {
  constexpr std::array names{"", "up", "down", "left", "right"};
  std::vector<Way> ways;
  for (const Way way : {up, down, left, right}) {
    const auto names_it = [&](const std::string& word) {
      return word == names.at(way) || word == (way <= down ? "vertical" : "horizontal") ||
             word == "orthogonal";
    };
    if (words.empty() || std::ranges::any_of(words, names_it)) ways.push_back(way);
  }
  return ways;
}

class RulebookWriter {
 public:
  explicit RulebookWriter(const ScriptGame& game) : game_(game), script_(game.script()) {}

  Json write() {
    const Object& background = script_.objects[script_.background];
    Json json{{"layers", layers()},
              {"counted", game_.rules().counted},
              {"player", thing(script_.player)},
              {"early", phase(script_.early)},
              {"late", phase(script_.late)},
              {"wins", wins()},
              {"sounds", sounds()},
              {"aim", aim_in_words(script_)},
              {"background", {object_slot(background.layer), background.value}},
              {"runsRulesOnStart", script_.prelude.runs_rules_on_start},
              {"requiresPlayerMovement", script_.prelude.requires_player_movement}};
    json["sets"] = sets_;
    return json;
  }

 private:
  /// Its place in `sets`, where each stands once.
  std::size_t set(int slot, const Values& values) {
    std::vector<int> bits(script_.value_count(slot));
    for (int value = 0; value < std::ssize(bits); ++value) bits[value] = values.test(value) ? 1 : 0;
    const auto [known, is_new] = places_.try_emplace(bits, sets_.size());
    if (is_new) sets_.push_back(std::move(bits));
    return known->second;
  }

  Json tests(const std::vector<Test>& all) {
    Json list = Json::array();
    for (const Test& test : all) list.push_back({test.slot, set(test.slot, test.allowed)});
    return list;
  }

  Json thing(const Thing& named) { return {{"needsAll", named.needs_all}, {"tests", tests(named.tests)}}; }

  Json cell(const RuleCell& wanted) {
    Json json = Json::object();
    if (!wanted.tests.empty()) json["tests"] = tests(wanted.tests);
    for (const SlotChange& change : wanted.changes)
      json["changes"].push_back({change.slot, set(change.slot, change.from), change.to});
    for (const std::vector<SlotValue>& draw : wanted.draws) {
      Json& options = json["draws"].emplace_back();
      for (const SlotValue& option : draw) options.push_back({option.slot, option.value});
    }
    if (!wanted.rigid_layers.empty()) json["rigid"] = wanted.rigid_layers;
    if (wanted.after_gap) json["afterGap"] = true;
    return json;
  }

  Json rule(const Rule& compiled) {
    Json patterns = Json::array();
    for (const Pattern& pattern : compiled.patterns) {
      Json& cells = patterns.emplace_back();
      for (const RuleCell& wanted : pattern) cells.push_back(cell(wanted));
    }
    const Commands& given = compiled.commands;
    const int commands =
        (given.cancel ? 1 : 0) + (given.restart ? 2 : 0) + (given.win ? 4 : 0) + (given.again ? 8 : 0);
    Json json{{"way", compiled.direction}, {"patterns", std::move(patterns)}, {"commands", commands}};
    const RuleLine& line = script_.rule_lines[compiled.source];
    if (!line.sounds.empty()) json["sounds"] = line.sounds;
    if (!line.message.empty()) json["message"] = line.message;
    return json;
  }

  [[nodiscard]] Json sounds() const {
    Json seeds = Json::object();
    for (const auto& [event, objects, directions, seed] : script_.sounds) {
      if (objects.empty()) seeds[event] = seed;
      const bool has_way = event == "move" || event == "cantmove";
      for (const int index : objects) {
        const Object& object = script_.objects[index];
        for (const Way way : has_way ? ways_named(directions) : std::vector{still})
          seeds[fmt::format("{} {} {} {}", event, object_slot(object.layer), object.value,
                            static_cast<int>(way))] = seed;
      }
    }
    return seeds;
  }

  Json phase(const Phase& groups) {
    Json list = Json::array();
    for (const Group& group : groups) {
      Json json{{"isRandom", group.is_random}, {"rigidNumber", group.rigid_number}, {"rules", Json::array()}};
      for (const Rule& compiled : group.rules) json["rules"].push_back(rule(compiled));
      if (group.loops_to) json["loopsTo"] = *group.loops_to;
      list.push_back(std::move(json));
    }
    return list;
  }

  Json wins() {
    Json list = Json::array();
    for (const WinCondition& condition : script_.win_conditions) {
      list.push_back({{"count", win_count_words.at(static_cast<int>(condition.count))},
                      {"subject", thing(condition.subject)}});
      if (condition.place) list.back()["place"] = thing(*condition.place);
    }
    return list;
  }

  [[nodiscard]] Json layers() const {
    Json list = Json::array();
    for (const std::vector<int>& layer : script_.layers) {
      Json& objects = list.emplace_back(Json::array());
      for (const int index : layer) {
        Json pixels;
        for (const Pixel pixel : script_.objects[index].sprite)
          pixels.push_back(pixel ? static_cast<int>(*pixel) : -1);
        const int stand_in = game_.essence().parts[index].stand_in;
        objects.push_back({{"name", script_.objects[index].name},
                           {"pixels", std::move(pixels)},
                           {"standIn", stand_in < 0 ? 0 : script_.objects[stand_in].value}});
      }
    }
    return list;
  }

  const ScriptGame& game_;
  const Script& script_;
  std::vector<std::vector<int>> sets_;
  std::map<std::vector<int>, std::size_t> places_;
};

}  // namespace

std::string ScriptGame::module_data() const {
  return json_line(RulebookWriter(*this).write());
}

}  // namespace levelsmith::puzzlescript
