#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "games/puzzlescript/language/lowering.hpp"
#include "games/puzzlescript/language/page.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// The language's own limit, as the official engine keeps a group's number in five bits.
constexpr int max_rigid_groups = 30;

class ScriptCompiler {
 public:
  explicit ScriptCompiler(Script& script) : script_(script), parsed_(parse_sections(script)) {}

  void run() {
    number_objects();
    tests_ = tests_of_names(script_, parsed_.names);
    find_background();
    script_.player = thing_named("player", 0);
    for (const Name& name : parsed_.names.all()) add_glyph(name);
    for (const Sentence& sentence : parsed_.rules) add_sentence(sentence);
    if (loop_line_ != 0) throw ScriptError(loop_line_, "this 'startloop' has no 'endloop'");
    for (const Sentence& sentence : parsed_.win_conditions) add_win_condition(sentence);
    std::ranges::stable_sort(script_.warnings, {}, &Mistake::line);
  }

 private:
  /// How far the rules of a phase have come.
  struct Progress {
    /// The first line of the rules that were joined to make the last group.
    int group_line = 0;
    std::size_t loop_start = 0;
  };

  void number_objects() {
    for (const std::vector<int>& layer : script_.layers) {
      Value value = 0;
      for (const int object : layer) script_.objects[object].value = ++value;
    }
    for (const Object& object : script_.objects) {
      if (object.layer < 0)
        throw ScriptError(object.line, in_quotes(object.spelling) + " is in no collision layer");
    }
  }

  void find_background() {
    const int index = parsed_.names.require("background", 0);
    const Name& name = parsed_.names[index];
    if (name.kind == Name::Kind::aggregate)
      throw ScriptError(name.line, "the background cannot be made with 'and'");
    if (tests_[index].size() > 1)
      script_.warnings.push_back({name.line, "the backgrounds are in different layers"});
    script_.background = name.objects.front();
  }

  [[nodiscard]] Thing thing_named(const std::string& text, int line) const {
    const int index = parsed_.names.require(text, line);
    const Name& name = parsed_.names[index];
    if (name.clash != 0) throw ScriptError(name.clash, in_quotes(text) + " is already defined");
    Thing thing{text, name.kind == Name::Kind::aggregate, tests_[index]};
    // No cell holds two objects of a layer.
    for (Test& test : thing.tests) {
      if (thing.needs_all && test.allowed.count() > 1) test.allowed = {};
    }
    return thing;
  }

  void add_glyph(const Name& name) {
    if (name.kind == Name::Kind::property) return;
    std::string_view text = name.text;
    Glyph glyph{take_character(text).code, {}};
    for (const int object : name.objects) {
      const auto shares_layer = [&](int other) {
        return script_.objects[other].layer == script_.objects[object].layer;
      };
      if (std::ranges::none_of(glyph.objects, shares_layer)) glyph.objects.push_back(object);
    }
    if (glyph.objects.size() < name.objects.size()) {
      script_.warnings.push_back(
          {name.line, in_quotes(name.text) + " has two objects of one layer; the first counts"});
    }
    if (text.empty()) script_.glyphs.push_back(std::move(glyph));
  }

  void add_sentence(const Sentence& sentence) {
    if (sentence.words == std::vector<std::string>{"startloop"}) {
      if (loop_line_ != 0) throw ScriptError(sentence.line, "a loop cannot start inside another");
      loop_line_ = sentence.line;
      early_.loop_start = script_.early.size();
      late_.loop_start = script_.late.size();
      last_loop_mark_ = sentence.line;
    } else if (sentence.words == std::vector<std::string>{"endloop"}) {
      if (std::exchange(loop_line_, 0) == 0)
        throw ScriptError(sentence.line, "this 'endloop' has no 'startloop'");
      close_loop(script_.early, early_);
      close_loop(script_.late, late_);
      last_loop_mark_ = sentence.line;
    } else if (const auto rule = parse_rule(sentence, parsed_.names, script_.warnings)) {
      add_rule(*rule, sentence);
    }
  }

  static void close_loop(Phase& phase, const Progress& progress) {
    if (phase.size() > progress.loop_start) phase.back().loops_to = static_cast<int>(progress.loop_start);
  }

  void add_rule(const WrittenRule& written, const Sentence& sentence) {
    if (written.joins_group && group_line_ == 0)
      throw ScriptError(written.line, "'+' needs a rule before it");
    if (!written.joins_group) group_line_ = written.line;
    const std::string& label = sentence.label;
    script_.rule_lines.push_back({written.line, label.empty() ? name_by_objects(written) : label,
                                  !label.empty(), written.sounds, sentence.message});
    bool can_match = false;
    for (const Variant& variant : expand_rule(written, script_, parsed_.names, allowance_)) {
      std::optional<Rule> rule = lower_variant(variant, written, parsed_.names, tests_);
      if (!rule) continue;
      rule->source = static_cast<int>(script_.rule_lines.size()) - 1;
      group_of(written).rules.push_back(std::move(*rule));
      can_match = true;
    }
    if (!can_match) script_.warnings.push_back({written.line, "no cell can hold what this rule looks for"});
  }

  Group& group_of(const WrittenRule& rule) {
    Phase& phase = rule.is_late ? script_.late : script_.early;
    if (std::exchange((rule.is_late ? late_ : early_).group_line, group_line_) != group_line_) {
      phase.push_back({.is_random = rule.is_random});
    } else if (script_.line_of(phase.back().rules.front()) < last_loop_mark_) {
      throw ScriptError(last_loop_mark_, "a loop cannot start or end between rules that '+' joins");
    }
    if (rule.is_rigid && phase.back().rigid_number == 0) phase.back().rigid_number = ++rigid_groups_;
    if (rigid_groups_ > max_rigid_groups) {
      throw ScriptError(rule.line, fmt::format("a game can have at most {} rigid groups", max_rigid_groups));
    }
    return phase.back();
  }

  /// The first three names that the rule looks for or makes, as in `player-crate`.
  [[nodiscard]] std::string name_by_objects(const WrittenRule& rule) const {
    std::vector<int> seen;
    std::string name;
    for (const auto side : {&WrittenCell::before, &WrittenCell::after}) {
      for (const WrittenCell& cell : rule.cells) {
        for (const Term& term : cell.*side) {
          if (term.modifier == Modifier::no || seen.size() == 3 || std::ranges::count(seen, term.name) > 0)
            continue;
          seen.push_back(term.name);
          name += (name.empty() ? "" : "-") + parsed_.names[term.name].text;
        }
      }
    }
    return name.empty() ? "rule" : name;
  }

  void add_win_condition(const Sentence& sentence) {
    using Count = WinCondition::Count;
    const std::vector<std::string>& words = sentence.words;
    const std::string& count = words.front();
    if ((count != "no" && count != "some" && count != "any" && count != "all") || words.size() < 2 ||
        words.size() > 4 || (words.size() > 2 && words[2] != "on")) {
      throw ScriptError(sentence.line, "a win condition is 'all', 'some' or 'no', and then 'A' or 'A on B'");
    }
    WinCondition condition{.subject = thing_named(words[1], sentence.line), .line = sentence.line};
    if (count == "no") condition.count = Count::no;
    if (count == "all") condition.count = Count::all;
    if (words.size() == 4) condition.place = thing_named(words[3], sentence.line);
    script_.win_conditions.push_back(std::move(condition));
  }

  Script& script_;
  Parsed parsed_;
  NameTests tests_;
  Allowance allowance_;
  Progress early_;
  Progress late_;
  int group_line_ = 0;
  int loop_line_ = 0;
  int last_loop_mark_ = 0;
  int rigid_groups_ = 0;
};

}  // namespace

Script compile(std::string_view text) {
  if (text.size() > max_source_bytes) {
    throw ScriptError(0, fmt::format("a game's file can have at most {} MiB", max_source_bytes >> 20));
  }
  Script script{.source = source_in_page(text).value_or(std::string(text))};
  ScriptCompiler(script).run();
  return script;
}

bool looks_like_script(std::string_view text) {
  // One may be missing or misspelt, which is for the compiler to say.
  int headings = 0;
  for (std::string_view rest = text; !rest.empty() && headings < 3;) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const std::string word = lower_case(trimmed(line.substr(0, line.find('('))).substr(0, 16));
    for (const char* heading : {"objects", "legend", "collisionlayers", "winconditions"})
      headings += word == heading ? 1 : 0;
  }
  return headings >= 3 || source_in_page(text).has_value();
}

}  // namespace levelsmith::puzzlescript
