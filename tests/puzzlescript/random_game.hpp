#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/core/random.hpp"

namespace levelsmith::puzzlescript {

/// Writes a game whose rules are nonsense, but use all of the language that needs no chance.
class RandomGame {
 public:
  explicit RandomGame(std::uint64_t seed) : random_(seed) {}

  std::string text() {
    std::string text;
    for (const char* setting : {"run_rules_on_level_start\n", "require_player_movement\n", "noaction\n"})
      text += sometimes(0.15, setting);
    text += "OBJECTS\n";
    for (const char* object : {"Background", "A", "B", "C", "P", "Q", "M", "N", "S", "T"})
      text += std::string(object) + "\nred\n\n";
    text += "LEGEND\n. = Background\n1 = P and M\n2 = A and S\n3 = B and N\n";
    text += "Solid = A or B or P\nMark = M or N\nMixed = B or M or S\nBoth = A and M\n";
    text += "Player = " + pick({"P", "P", "P or Q", "P or T", "P and M"}) + "\n";
    text += "SOUNDS\nCOLLISIONLAYERS\nBackground\nM, N\nA, B, C, P, Q\nS, T\nRULES\n";
    for (int blocks = random_.between(1, 4); blocks > 0; --blocks) {
      const bool loops = random_.chance(0.1);
      text += loops ? "startloop\n" : "";
      for (int rules = random_.between(1, 2); rules > 0; --rules) text += group();
      text += loops ? "endloop\n" : "";
    }
    text += "WINCONDITIONS\n";
    for (int count = random_.below(3); count > 0; --count) {
      text += pick({"all ", "some ", "no "}) + any_name() + sometimes(0.8, " on " + any_name()) + "\n";
    }
    return text + "LEVELS\n" + level() + "\n" + level();
  }

 private:
  /// The names that a cell may use for one layer, or for all.
  using Choices = std::vector<std::string_view>;

  std::string pick(const Choices& choices) { return std::string(random_.pick(choices)); }
  std::string sometimes(double chance, const std::string& text) { return random_.chance(chance) ? text : ""; }
  std::string any_name() {
    return pick({"A", "B", "C", "P", "M", "N", "S", "Solid", "Mark", "Mixed", "Both"});
  }

  std::string level() {
    // Some are more than a word of cells.
    const int width = random_.between(1, random_.chance(0.1) ? 14 : 6);
    const int height = random_.between(2, 6);
    const int start = random_.below(width * height);
    const Choices some{pick_glyph(), pick_glyph(), pick_glyph(), pick_glyph()};
    std::string rows;
    for (int cell = 0; cell < width * height; ++cell) {
      rows += cell == start ? "1" : random_.chance(0.5) ? "." : pick(some);
      if (cell % width == width - 1) rows += '\n';
    }
    return rows;
  }
  std::string_view pick_glyph() { return std::string_view("aabbcpqmnst123").substr(random_.below(14), 1); }

  std::string group() {
    is_late_ = random_.chance(0.25);
    std::string text = rule();
    while (random_.chance(0.25)) text += "+ " + rule();
    return text;
  }

  std::string rule() {
    std::string before = is_late_ ? "late " : sometimes(0.15, "rigid ");
    before += sometimes(0.4, pick({"up ", "down ", "left ", "right ", "horizontal ", "vertical "}));
    std::string after;
    has_loose_movement_ = false;
    const int patterns = random_.chance(0.75) ? 1 : random_.between(2, 3);
    for (int pattern = 0; pattern < patterns; ++pattern) {
      const int length = random_.between(1, patterns == 1 ? 3 : 2);
      for (int index = 0; index < length; ++index) {
        const char* const mark = index == 0 ? "[ " : random_.chance(0.15) ? "| ... | " : "| ";
        const auto [old_cell, new_cell] = cell(patterns > 1 && index == 0);
        before += mark + old_cell;
        after += mark + new_cell;
      }
      before += "] ";
      after += "] ";
    }
    const std::string command =
        sometimes(0.2, pick({"again", "again", "again", "cancel", "restart", "win", "checkpoint"}));
    return before + "-> " + (command.empty() || random_.chance(0.7) ? after : "") + command + "\n";
  }

  std::string movement() {
    return is_late_ ? ""
                    : sometimes(0.45, pick({"> ", "> ", "> ", "< ", "^ ", "v ", "up ", "right ", "action ",
                                            "stationary "}));
  }

  std::pair<std::string, std::string> cell(bool needs_object) {
    if (random_.chance(0.08)) {
      const std::string name = pick({"Mixed ", "Both ", "Player "});
      return {movement() + name, sometimes(0.8, movement() + name)};
    }
    const std::array<Choices, 3> objects{
        {{"P ", "P ", "A ", "A ", "B ", "C ", "Q "}, {"M ", "N "}, {"S ", "T "}}};
    const std::array<std::string, 3> properties{"Solid ", "Mark ", "S "};
    std::string before;
    std::string after;
    for (std::size_t layer = 0; layer < objects.size(); ++layer) {
      const std::string name = random_.chance(0.3) ? properties[layer] : pick(objects[layer]);
      if (random_.chance(layer == 0 ? 0.6 : 0.15) || (needs_object && layer == 0)) {
        const bool is_loose = !is_late_ && random_.chance(0.15) && !std::exchange(has_loose_movement_, true);
        const std::string way =
            is_loose ? pick({"moving ", "parallel ", "perpendicular ", "vertical "}) : movement();
        before += way + name;
        const std::string new_way = random_.chance(0.5) ? way : movement();
        after += sometimes(0.9, new_way + (random_.chance(0.75) ? name : pick(objects[layer])));
        continue;
      }
      before += sometimes(0.15, "no " + name);
      after += sometimes(0.18, random_.chance(0.3) ? "no " + name : movement() + pick(objects[layer]));
    }
    return {before, after};
  }

  Random random_;
  bool is_late_ = false;
  bool has_loose_movement_ = false;
};

}  // namespace levelsmith::puzzlescript
