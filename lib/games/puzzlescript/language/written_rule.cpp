#include "games/puzzlescript/language/written_rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/text.hpp"
#include "games/puzzlescript/language/forks.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {
namespace {

std::optional<Modifier> find_modifier(std::string_view word) {
  constexpr std::array<std::string_view, 20> words{
      "stationary", "up",        "down",       "left",  "right", "action", "",         "no",
      "random",     "randomdir", ">",          "<",     "^",     "v",      "parallel", "perpendicular",
      "horizontal", "vertical",  "orthogonal", "moving"};
  const auto* const found = std::ranges::find(words, word);
  return found == words.end() ? std::nullopt : std::optional(static_cast<Modifier>(found - words.begin()));
}

class RuleParser {
 public:
  RuleParser(const Sentence& sentence, const Names& names, std::vector<Mistake>& warnings)
      : words_(sentence.words), names_(names), warnings_(warnings), rule_{.line = sentence.line} {}

  std::optional<WrittenRule> run() {
    std::size_t index = 0;
    for (; index < words_.size() && words_[index] != "["; ++index) read_prefix(words_[index], index == 0);
    if (std::ranges::find(words_, "->") == words_.end()) {
      fail("a rule needs an arrow, '->', before any comment on its line");
    }
    if (rule_.is_late && rule_.is_rigid) fail("a late rule cannot be rigid");
    if (rule_.directions.empty()) rule_.directions = {up, down, left, right};
    for (; index < words_.size() && !is_in_message_; ++index) {
      if (words_[index] == "]" && open_brackets_ == 0) return leave_out("a ']' closes nothing");
      read_word(words_[index]);
    }
    rule_.replaces = !sides_[1].empty();
    if (sides_[0].size() != sides_[1].size() && (rule_.replaces || !has_command_)) {
      return leave_out("its two sides have different numbers of patterns");
    }
    if (sides_[0].empty()) fail("a rule needs a pattern before its arrow");
    for (std::size_t pattern = 0; pattern < sides_[0].size(); ++pattern) {
      pair_cells(sides_[0][pattern], sides_[rule_.replaces ? 1 : 0][pattern]);
    }
    if (rule_.cells.size() > max_rule_cells)
      fail(fmt::format("a rule can have at most {} cells", max_rule_cells));
    return std::move(rule_);
  }

 private:
  struct SideCell {
    Terms terms;
    int gaps = 0;
  };
  using Row = std::vector<SideCell>;

  [[noreturn]] void fail(const std::string& cause) const { throw ScriptError(rule_.line, cause); }
  void warn(const std::string& cause) { warnings_.push_back({rule_.line, cause}); }

  std::nullopt_t leave_out(const std::string& cause) {
    warn("this rule is left out, as " + cause);
    return std::nullopt;
  }

  void read_prefix(const std::string& word, bool is_first) {
    const Modifier modifier = find_modifier(word).value_or(Modifier::none);
    std::vector<Way>& directions = rule_.directions;
    if (word == "+" && is_first) {
      rule_.joins_group = true;
    } else if (word == "late") {
      rule_.is_late = true;
    } else if (word == "rigid") {
      rule_.is_rigid = true;
    } else if (modifier == Modifier::random) {
      if (rule_.joins_group) warn("only the first rule of a group can make it random");
      rule_.is_random = true;
    } else if (modifier >= Modifier::up && modifier <= Modifier::right) {
      directions.push_back(static_cast<Way>(modifier));
    } else if (modifier >= Modifier::horizontal && modifier <= Modifier::orthogonal) {
      if (modifier != Modifier::horizontal) directions.insert(directions.end(), {up, down});
      if (modifier != Modifier::vertical) directions.insert(directions.end(), {left, right});
    } else {
      refuse_fork_word(word, rule_.line);
      fail(in_quotes(word) + " cannot stand before a rule's first '['");
    }
  }

  void read_word(const std::string& word) {
    if (word == "[") {
      if (modifier_ || !cell_.terms.empty() || cell_.gaps > 0) fail("a '[' stands inside a pattern");
      ++open_brackets_;
      is_in_row_ = true;
    } else if (word == "|" || word == "]") {
      end_cell(word == "]");
    } else if (word == "->") {
      if (is_in_row_) return warn("an arrow inside a pattern is passed over");
      if (side_ == 1) fail("a rule has only one arrow");
      side_ = 1;
    } else if (const auto modifier = find_modifier(word)) {
      read_modifier(word, *modifier);
    } else if (const auto name = names_.find(word)) {
      read_name(*name);
    } else if (word == "...") {
      if (is_in_row_) ++cell_.gaps;
    } else {
      read_command(word);
    }
  }

  void end_cell(bool ends_row) {
    if (!is_in_row_ && !ends_row) return;
    if (modifier_) fail("a movement or 'no' needs an object after it");
    if (cell_.gaps + static_cast<int>(!cell_.terms.empty()) > 1) fail("'...' needs a cell to itself");
    row_.push_back(std::exchange(cell_, {}));
    if (!ends_row) return;
    sides_[side_].push_back(std::exchange(row_, {}));
    --open_brackets_;
    is_in_row_ = false;
  }

  void read_modifier(const std::string& word, Modifier modifier) {
    if (modifier_)
      fail(in_quotes(word) + " follows another movement or 'no', and an object can have only one");
    if (!is_in_row_) return warn(in_quotes(word) + " is passed over, as it stands between patterns");
    if (rule_.is_late && (modifier < Modifier::no || modifier > Modifier::random_direction)) {
      fail("a late rule cannot have movements, as they are over by then");
    }
    if (modifier == Modifier::random && side_ == 0) fail("'random' can only stand after the arrow");
    modifier_ = modifier;
  }

  void read_name(int index) {
    const Name& name = names_[index];
    if (!is_in_row_) return warn(in_quotes(name.text) + " is passed over, as it stands outside the patterns");
    if (name.clash != 0) {
      fail(fmt::format("{} is ambiguous, as line {} defines it again", in_quotes(name.text), name.clash));
    }
    const Term term{std::exchange(modifier_, std::nullopt).value_or(Modifier::none), index};
    if (name.kind == Name::Kind::aggregate && term.modifier == Modifier::no) {
      fail(fmt::format("'no' cannot take {}, which is made with 'and'", in_quotes(name.text)));
    }
    if (cell_.terms.size() == max_objects) fail("this cell names more objects than a game can have");
    for (const Term& other : cell_.terms) {
      if (other.name != index || (other == term && term.modifier == Modifier::no)) continue;
      warn(in_quotes(name.text) + " stands twice in one cell");
      break;
    }
    cell_.terms.push_back(term);
  }

  void read_command(const std::string& word) {
    if (word == "rigid") return warn("'rigid' is passed over, as it does not start the rule");
    Commands& commands = rule_.commands;
    const bool is_sound = word.starts_with("sfx") && whole_number(word.substr(3)).value_or(11) <= 10;
    if (word == "cancel") {
      commands.cancel = true;
    } else if (word == "restart") {
      commands.restart = true;
    } else if (word == "win") {
      commands.win = true;
    } else if (word == "again") {
      commands.again = true;
    } else if (word == "checkpoint") {
      commands.checkpoint = true;
    } else if (word == "message") {
      is_in_message_ = true;
    } else if (is_sound) {
      rule_.sounds.push_back(word);
    } else {
      refuse_fork_word(word, rule_.line);
      fail(in_quotes(word) + " is not an object, a movement or a command");
    }
    if (side_ == 0) fail("the command " + in_quotes(word) + " belongs after the arrow");
    has_command_ = true;
  }

  void pair_cells(const Row& before, const Row& after) {
    if (before.size() != after.size()) fail("a pattern needs as many cells after the arrow as before it");
    if (before.front().gaps > 0 || before.back().gaps > 0) fail("a pattern cannot start or end with '...'");
    int gaps = 0;
    for (std::size_t index = 0; index < before.size(); ++index) {
      if (before[index].gaps != after[index].gaps) fail("'...' must stand in the same place on both sides");
      gaps += before[index].gaps;
      if (gaps > 2) fail("a pattern can have at most two '...'");
      if (before[index].gaps > 0) continue;
      rule_.cells.push_back({index == 0, index > 0 && before[index - 1].gaps > 0, before[index].terms,
                             rule_.replaces ? after[index].terms : Terms{}});
    }
  }

  const std::vector<std::string>& words_;
  const Names& names_;
  std::vector<Mistake>& warnings_;
  WrittenRule rule_;
  std::array<std::vector<Row>, 2> sides_;
  int side_ = 0;
  Row row_;
  SideCell cell_;
  std::optional<Modifier> modifier_;
  int open_brackets_ = 0;
  bool is_in_row_ = false;
  bool is_in_message_ = false;
  bool has_command_ = false;
};

}  // namespace

std::optional<WrittenRule> parse_rule(const Sentence& sentence, const Names& names,
                                      std::vector<Mistake>& warnings) {
  return RuleParser(sentence, names, warnings).run();
}

}  // namespace levelsmith::puzzlescript
