#include "games/puzzlescript/language/object_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "games/puzzlescript/language/forks.hpp"

namespace levelsmith::puzzlescript {

void ObjectReader::read_line(Scanner& scanner) {
  if (scanner.starts_line() && part_ == Part::colours) part_ = Part::sprite;
  if (scanner.starts_line() && part_ == Part::names) part_ = Part::colours;
  do {
    const char32_t c = scanner.rest().front();
    if (part_ == Part::colours) {
      read_colours(scanner);
    } else if (part_ == Part::sprite && (c == '.' || (c >= '0' && c <= '9'))) {
      read_pixel(scanner);
    } else if (part_ == Part::sprite && !rows_.empty()) {
      refuse_fork_word(to_utf8(scanner.next_word(U"(")), scanner.line());
      scanner.fail(fmt::format("the sprite of {} needs five rows of five digits or dots",
                               in_quotes(script_.objects.back().spelling)));
    } else {
      read_name(scanner);
    }
  } while (scanner.next_token());
}

void ObjectReader::read_name(Scanner& scanner) {
  const std::u32string_view word = scanner.starts_line() ? scanner.next_name() : scanner.next_word(U"()");
  if (word.empty() || (!scanner.starts_line() && script_.objects.empty())) {
    script_.warnings.push_back(
        {scanner.line(), "this line is neither an object's name nor part of a sprite"});
    scanner.skip(scanner.rest_before_comment().size());
    return;
  }
  const std::string spelling = scanner.spelling(word.size());
  const std::string text = scanner.take(word);
  if (text.find(':') != std::string::npos) refuse_fork_word(text, scanner.line());
  const auto known = names_.find(text);
  if (known && names_[*known].rank == 0) {
    scanner.fail(fmt::format("{} is already defined on line {}", in_quotes(spelling), names_[*known].line));
  }
  if (scanner.starts_line()) {
    finish_object();
    if (script_.objects.size() == max_objects) {
      scanner.fail(fmt::format("a game can have at most {} objects", max_objects));
    }
    script_.objects.push_back({.name = text, .spelling = spelling, .line = scanner.line()});
  }
  const int object = static_cast<int>(script_.objects.size()) - 1;
  if (!names_.define({text, Name::Kind::object, {object}, scanner.line(), scanner.starts_line() ? 0 : 1})) {
    script_.warnings.push_back({scanner.line(), in_quotes(spelling) + " is already defined"});
  }
  part_ = Part::names;
}

void ObjectReader::read_colours(Scanner& scanner) {
  const std::string word = scanner.take(scanner.next_word(U"()"));
  for (std::string_view text = word; !text.empty();) {
    const std::optional<Pixel> colour = take_colour(text, palette_);
    if (!colour) {
      refuse_fork_word(word, scanner.line());
      scanner.fail(fmt::format("{} needs colours here, and {} is not one",
                               in_quotes(script_.objects.back().spelling), in_quotes(word)));
    }
    colours_.push_back(*colour);
  }
}

void ObjectReader::read_pixel(Scanner& scanner) {
  if (scanner.starts_line() || rows_.empty()) rows_.emplace_back();
  if (rows_.back().size() == sprite_side) {
    script_.warnings.push_back({scanner.line(), "a sprite is five pixels wide"});
    scanner.skip(scanner.rest_before_comment().size());
    rows_.back() += '.';
    return;
  }
  const auto c = static_cast<char>(scanner.rest().front());
  scanner.skip(1);
  if (c != '.' && c - '0' >= std::ssize(colours_)) {
    scanner.fail(fmt::format("{} has no colour {}; colours count from 0",
                             in_quotes(script_.objects.back().spelling), c));
  }
  rows_.back() += c;
  if (rows_.size() == sprite_side && rows_.back().size() == sprite_side) part_ = Part::none;
}

void ObjectReader::finish_object() {
  if (script_.objects.empty()) return;
  Object& object = script_.objects.back();
  if (colours_.empty()) {
    throw ScriptError(object.line, in_quotes(object.spelling) + " needs a colour on the next line");
  }
  if (rows_.empty()) object.sprite.fill(colours_.front());
  // The editor cuts a sprite with too few rows to a square.
  const std::size_t side = std::min<std::size_t>(rows_.size(), sprite_side);
  for (std::size_t y = 0; y < side; ++y) {
    for (std::size_t x = 0; x < std::min(side, rows_[y].size()); ++x) {
      if (rows_[y][x] != '.') object.sprite[y * sprite_side + x] = colours_[rows_[y][x] - '0'];
    }
  }
  colours_.clear();
  rows_.clear();
}

}  // namespace levelsmith::puzzlescript
