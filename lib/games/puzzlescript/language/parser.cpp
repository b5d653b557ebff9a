#include "games/puzzlescript/language/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/text.hpp"
#include "games/puzzlescript/language/forks.hpp"
#include "games/puzzlescript/language/object_reader.hpp"
#include "games/puzzlescript/language/prelude.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {
namespace {

enum class Section : std::uint8_t { prelude, objects, legend, sounds, layers, rules, win_conditions, levels };

constexpr std::array<std::string_view, 8> section_headings{
    "", "OBJECTS", "LEGEND", "SOUNDS", "COLLISIONLAYERS", "RULES", "WINCONDITIONS", "LEVELS"};

/// Brackets, bars and arrows need no blanks around them.
std::vector<std::string> split_sentence(std::u32string_view text) {
  std::vector<std::string> words;
  std::u32string word;
  const auto end_word = [&] {
    if (!word.empty()) words.push_back(to_utf8(word));
    word.clear();
  };
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char32_t c = text[index];
    const bool is_arrow = text.substr(index).starts_with(U"->");
    const bool is_mark =
        is_arrow || c == '[' || c == ']' || c == '|' || (c == '+' && words.empty() && word.empty());
    if (is_mark || is_blank(c)) end_word();
    if (!is_blank(c)) word += c;
    if (is_arrow) word += text[++index];
    if (is_mark) end_word();
  }
  end_word();
  return words;
}

class SectionParser {
 public:
  explicit SectionParser(Script& script)
      : script_(script), scanner_(script.source), prelude_(script), objects_(script, parsed_.names) {}

  Parsed run() {
    script_.levels_offset = script_.source.size();
    while (scanner_.next_line()) {
      if (scanner_.next_token()) {
        if (!read_heading()) read_line();
      } else if (scanner_.was_blank_line()) {
        objects_.read_blank_line();
        is_in_level_ = false;
      }
      if (section_ == Section::legend && script_.legend_end == 0)
        script_.legend_end = scanner_.clean_break().value_or(0);
    }
    if (section_ != Section::levels) {
      throw ScriptError(0, fmt::format("the heading {} is missing", next_heading()));
    }
    script_.closing_messages = std::move(messages_);
    return std::move(parsed_);
  }

 private:
  [[nodiscard]] std::string_view next_heading() const {
    return section_headings[static_cast<int>(section_) + 1];
  }

  bool read_heading() {
    if (!scanner_.starts_line()) return false;
    const std::u32string_view rest = scanner_.rest();
    if (section_ == Section::levels) {
      // Here `=` may be a tile, and a heading a row.
      return std::ranges::all_of(rest, [](char32_t c) { return c == '=' || is_blank(c); });
    }
    if (rest.front() == '=') {
      scanner_.skip(std::min(rest.find_first_not_of('='), rest.size()));
      if (scanner_.next_token()) scanner_.fail("only a comment may follow '=' at the start of a line");
      return true;
    }
    const std::string word = to_utf8(scanner_.next_name());
    const auto is_word = [&](std::string_view heading) { return lower_case(heading) == word; };
    if (word.empty() || std::ranges::none_of(section_headings, is_word)) return false;
    if (!is_word(next_heading())) {
      scanner_.fail(
          fmt::format("the heading {} must come next, even if its section is empty", next_heading()));
    }
    scanner_.skip(word.size());
    if (scanner_.next_token()) scanner_.fail("only a comment may follow a heading");
    if (section_ == Section::prelude) objects_.use_palette(prelude_.finish());
    if (section_ == Section::objects) objects_.finish_object();
    section_ = static_cast<Section>(static_cast<int>(section_) + 1);
    return true;
  }

  void read_line() {
    switch (section_) {
      case Section::prelude:
        return prelude_.read_line(scanner_);
      case Section::objects:
        return objects_.read_line(scanner_);
      case Section::legend:
        return read_legend_line();
      case Section::sounds:
        return read_sound();
      case Section::layers:
        return read_layer();
      case Section::rules:
        return read_sentence(parsed_.rules);
      case Section::win_conditions:
        return read_sentence(parsed_.win_conditions);
      case Section::levels:
        return read_level_line();
    }
  }

  /// A comment may open in what is skipped.
  void skip_line() {
    while (scanner_.next_token()) scanner_.skip(scanner_.rest_before_comment().size());
  }

  void read_sound() {
    const std::vector<std::string> words = split_sentence(scanner_.rest_before_comment());
    if (words.size() < 2 || !std::ranges::all_of(words.back(), is_digit)) {
      script_.warnings.push_back({scanner_.line(), "a sound is an event, and then a number"});
    } else if (words.size() == 2) {
      script_.sounds.push_back({.event = words[0], .seed = words[1]});
    } else if (const auto name = parsed_.names.find(words[0])) {
      script_.sounds.push_back(
          {words[1], parsed_.names[*name].objects, {words.begin() + 2, words.end() - 1}, words.back()});
    }
    scanner_.skip(scanner_.rest_before_comment().size());
    skip_line();
  }

  std::string take_name() {
    if (scanner_.next_name().empty()) {
      const std::string word = to_utf8(scanner_.next_word(U"("));
      refuse_fork_word(word, scanner_.line());
      scanner_.fail("a name belongs here, not " + in_quotes(word));
    }
    return scanner_.take(scanner_.next_name());
  }

  void read_legend_line() {
    constexpr const char* forms = "a line of the legend is 'A = B', 'A = B or C' or 'A = B and C'";
    Name name{.text = scanner_.take(scanner_.next_word(U"=(")), .line = scanner_.line()};
    if (!scanner_.next_token() || scanner_.rest().front() != '=') {
      refuse_fork_word(name.text, name.line);
      scanner_.fail(forms);
    }
    scanner_.skip(1);
    std::vector<std::string> words;
    while (scanner_.next_token()) words.push_back(take_name());
    if (words.size() % 2 == 0) scanner_.fail(forms);
    for (std::size_t index = 1; index < words.size(); index += 2) {
      if (words[index] != words[1] || (words[1] != "and" && words[1] != "or")) scanner_.fail(forms);
    }
    name.rank = 1;
    if (words.size() > 1) {
      name.kind = words[1] == "and" ? Name::Kind::aggregate : Name::Kind::property;
      name.rank = words[1] == "and" ? 2 : 3;
    }
    for (std::size_t index = 0; index < words.size(); index += 2) {
      const Name& part = parsed_.names[parsed_.names.require(words[index], name.line)];
      if (words.size() == 1) name.kind = part.kind;
      add_part(name, part);
    }
    script_.legend_end = 0;
    const std::string text = name.text;
    if (!parsed_.names.define(std::move(name))) {
      script_.warnings.push_back({scanner_.line(), in_quotes(text) + " is already defined"});
    }
  }

  void add_part(Name& name, const Name& part) {
    if (part.kind != Name::Kind::object && part.kind != name.kind) {
      scanner_.fail(fmt::format("{} cannot be made of {}: 'and' and 'or' do not mix", in_quotes(name.text),
                                in_quotes(part.text)));
    }
    legend_terms_ += part.objects.size();
    if (legend_terms_ > max_rule_terms) {
      scanner_.fail(fmt::format("the legend expands to more than {} terms", max_rule_terms));
    }
    name.objects.insert(name.objects.end(), part.objects.begin(), part.objects.end());
  }

  void read_layer() {
    if (scanner_.starts_line() || script_.layers.empty()) script_.layers.emplace_back();
    if (script_.layers.size() > max_layers) {
      scanner_.fail(fmt::format("a game can have at most {} collision layers", max_layers));
    }
    do {
      if (scanner_.rest().front() == ',') {
        scanner_.skip(1);
        continue;
      }
      const Name& name = parsed_.names[parsed_.names.require(take_name(), scanner_.line())];
      if (name.kind == Name::Kind::aggregate) {
        scanner_.fail(in_quotes(name.text) + " is made with 'and', so its objects cannot share a layer");
      }
      for (const int object : name.objects) move_to_last_layer(object);
    } while (scanner_.next_token());
  }

  /// An object that is listed twice belongs to the later layer.
  void move_to_last_layer(int index) {
    Object& object = script_.objects[index];
    if (object.layer == std::ssize(script_.layers) - 1) return;
    if (object.layer >= 0) std::erase(script_.layers[object.layer], index);
    object.layer = static_cast<int>(script_.layers.size()) - 1;
    script_.layers.back().push_back(index);
    if (script_.layers.back().size() > max_layer_objects) {
      scanner_.fail(fmt::format("a collision layer can have at most {} objects", max_layer_objects));
    }
  }

  void read_sentence(std::vector<Sentence>& sentences) {
    if (!scanner_.starts_line()) return skip_line();
    // The editor takes the line's first stretch without a '(', even if that lies in a comment.
    if (scanner_.whole_line().substr(0, scanner_.column()).find(')') != std::u32string_view::npos) {
      scanner_.fail("a comment cannot stand before a rule or a win condition on its line");
    }
    Sentence sentence{.line = scanner_.line(), .words = split_sentence(scanner_.rest_before_comment())};
    const bool has_message = std::ranges::find(sentence.words, "message") != sentence.words.end() &&
                             !parsed_.names.find("message");
    // Brackets in a message are text.
    if (has_message) {
      sentence.message = read_rule_message();
    } else {
      scanner_.skip(scanner_.rest_before_comment().size());
      skip_line();
      const std::string label(trimmed(to_utf8(scanner_.comment())));
      const auto fits = [](char32_t c) { return is_name_character(c) || is_blank(c) || c == '-'; };
      if (std::ranges::all_of(scanner_.comment(), fits) && split_sentence(scanner_.comment()).size() == 1) {
        sentence.label = label;
      }
    }
    sentences.push_back(std::move(sentence));
  }

  std::string read_rule_message() {
    constexpr std::u32string_view ends = U"[]|>(";
    while (!scanner_.rest().empty()) {
      const std::u32string_view word = scanner_.next_word(ends);
      scanner_.skip(std::max<std::size_t>(word.size(), 1));
      if (word == U"message") break;
    }
    return std::string(trimmed(scanner_.spelling(scanner_.rest().size())));
  }

  void read_level_line() {
    if (!scanner_.starts_line()) return skip_line();
    script_.levels_offset = std::min(script_.levels_offset, scanner_.place(0).offset);
    constexpr std::u32string_view message = U"message";
    if (scanner_.rest().starts_with(message)) {
      scanner_.skip(message.size());
      messages_.emplace_back(trimmed(scanner_.spelling(scanner_.rest().size())));
      is_in_level_ = false;
      return;
    }
    if (!is_in_level_)
      script_.levels.push_back({.line = scanner_.line(), .messages = std::exchange(messages_, {})});
    is_in_level_ = true;
    LevelText& level = script_.levels.back();
    std::u32string row(scanner_.rest_before_comment());
    level.row_places.push_back(
        {scanner_.line(), static_cast<int>(scanner_.column()) + 1, scanner_.place(row.size())});
    const std::size_t width = level.rows.empty() ? row.size() : level.rows.front().size();
    if (width * (level.rows.size() + 1) > max_level_cells) {
      scanner_.fail(fmt::format("a level can have at most {} cells", max_level_cells));
    }
    const bool is_ragged = row.size() != width;
    const std::size_t written = row.size();
    row.resize(width, row.back());
    check_row(row);
    if (is_ragged)
      script_.warnings.push_back({scanner_.line(), "this row is not as long as the level's first"});
    level.rows.push_back(std::move(row));
    scanner_.skip(written);
    skip_line();
  }

  void check_row(std::u32string_view row) const {
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (x > 0 && row[x] == row[x - 1]) continue;
      const std::string text = to_utf8(row.substr(x, 1));
      const auto name = parsed_.names.find(text);
      if (!name) {
        refuse_fork_word(to_utf8(scanner_.next_word(U"(")), scanner_.line());
        scanner_.fail(in_quotes(text) + " is not in the legend");
      }
      if (parsed_.names[*name].kind == Name::Kind::property) {
        scanner_.fail(in_quotes(text) + " is defined with 'or', so a level cannot use it");
      }
    }
  }

  Script& script_;
  Parsed parsed_;
  Scanner scanner_;
  PreludeReader prelude_;
  ObjectReader objects_;
  Section section_ = Section::prelude;
  std::size_t legend_terms_ = 0;
  bool is_in_level_ = false;
  std::vector<std::string> messages_;
};

}  // namespace

Parsed parse_sections(Script& script) {
  return SectionParser(script).run();
}

}  // namespace levelsmith::puzzlescript
