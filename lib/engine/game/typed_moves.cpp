#include "engine/game/typed_moves.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/text.hpp"

namespace levelsmith {

namespace {

constexpr int most_counted_moves = 1'000'000;

/// By direction.
constexpr std::array<std::array<std::string_view, 4>, 4> move_spellings{
    {{"up", "^", "↑", "⬆"}, {"right", ">", "→", "➡"}, {"down", "v", "↓", "⬇"}, {"left", "<", "←", "⬅"}}};

struct MoveToken {
  std::string_view text;
  /// In characters.
  int offset = 0;
  std::optional<int> control;

  [[nodiscard]] bool is_count() const { return is_digit(text.front()); }
  [[nodiscard]] bool is_capital_move() const {
    return control && text.size() == 1 && text[0] >= 'A' && text[0] <= 'Z';
  }
};

MoveToken first_move_token(std::string_view text, std::span<const Control> controls) {
  const std::string start = lower_case(text.substr(0, 16));
  for (const Direction direction : all_directions) {
    for (const std::string_view spelling : move_spellings[index_of(direction)]) {
      if (start.starts_with(spelling)) return {text.substr(0, spelling.size()), 0, index_of(direction)};
    }
  }
  for (int control = step_count; control < std::ssize(controls); ++control) {
    const std::string_view name = controls[control].name;
    if (start.starts_with(name)) return {text.substr(0, name.size()), 0, control};
  }
  if (is_digit(text.front())) return {text.substr(0, text.find_first_not_of("0123456789"))};
  if (text.front() == '[') return {text.substr(0, std::min(text.find(']'), text.size()) + 1)};
  const std::string_view character = take_character(text).bytes;
  const auto control = std::ranges::find(controls, start.front(), &Control::letter);
  if (control == controls.end()) return {character};
  return {character, 0, static_cast<int>(control - controls.begin())};
}

class MoveReader {
 public:
  MoveReader(std::string_view text, std::span<const Control> controls, const ActorNames& names)
      : text_(text), controls_(controls), names_(names) {
    if (names.actors.size() == 1) actor_ = names.actors.front().id;
    int offset = 0;
    for (std::string_view rest = text; !rest.empty();) {
      MoveToken token = first_move_token(rest, controls);
      token.offset = offset;
      offset += count_characters(token.text);
      rest.remove_prefix(token.text.size());
      if (token.is_count()) counts_trail_ |= is_trailing_count(token, rest);
      if (token.control && !token.is_capital_move()) in_capitals_ = false;
      if (token.control || !is_filler(token.text, rest)) tokens_.push_back(token);
    }
  }

  ParsedMoves read() && {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (std::string error = take(at); !error.empty())
        return {.error = std::move(error), .error_offset = tokens_[at].offset};
    }
    return std::move(parsed_);
  }

 private:
  /// Separators, the mark that makes an arrow an emoji, and the sign of `4x r` or `r x4`.
  [[nodiscard]] bool is_filler(std::string_view token, std::string_view rest) const {
    if (token == "x" || token == "X" || token == "*" || token == "×") {
      return (!tokens_.empty() && tokens_.back().is_count()) ||
             (!trimmed(rest).empty() && is_digit(trimmed(rest)[0]));
    }
    return trimmed(token).empty() || token == "," || token == ";" || token == ":" || token == "\ufe0f";
  }

  /// As in `r4 u` and `right 4, up`. One such count shows that all of them follow their moves.
  [[nodiscard]] bool is_trailing_count(const MoveToken& count, std::string_view rest) const {
    const std::size_t start = count.text.data() - text_.data();
    const bool is_joined = start > 0 && text_[start - 1] != ' ' && text_[start - 1] != ',';
    return trimmed(rest).empty() || rest.starts_with(',') || (is_joined && rest.starts_with(' '));
  }

  [[nodiscard]] std::optional<int> actor_named(std::string_view name) const {
    for (const auto& [id, letter] : names_.actors) {
      if (name.front() == '[' ? name == fmt::format("[{}]", id) : (name.front() | 0x20) == (letter | 0x20))
        return id;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool could_be_name(const MoveToken& token) const {
    if (token.text.front() == '[') return true;
    if (token.text.size() > 1 || (token.control && !token.is_capital_move())) return false;
    return std::ranges::any_of(names_.letters,
                               [&](char c) { return token.text[0] == c || token.text[0] == (c | 0x20); });
  }

  [[nodiscard]] bool is_move(std::size_t at) const {
    return at < tokens_.size() && tokens_[at].control && (in_capitals_ || !could_be_name(tokens_[at]));
  }

  /// This and the next two return what is wrong, if anything.
  std::string take(std::size_t at) {
    const MoveToken& token = tokens_[at];
    if (is_move(at)) return take_move(token);
    if (token.is_count()) return take_count(at);
    if (!could_be_name(token)) {
      std::string letters = "udlr";
      for (const Control& other : controls_.subspan(step_count)) letters += other.letter;
      return fmt::format("a move is {} or {}, or its word or arrow",
                         fmt::join(letters.begin(), letters.end() - 1, ", "), letters.back());
    }
    actor_ = actor_named(token.text);
    return actor_ ? "" : fmt::format("the board has no {} {}", names_.noun, shortened(token.text, 14));
  }

  std::string take_move(const MoveToken& token) {
    if (could_be_name(token) && actor_named(token.text)) {
      if (names_.actors.size() > 1)
        return fmt::format("{} could be a {} or a move; write moves in lower case", token.text, names_.noun);
      parsed_.first_may_be_name |= &token == &tokens_.front();
    }
    if (!actor_)
      return fmt::format("a capital letter before the moves has to say which {} makes them", names_.noun);
    add({*actor_, *token.control}, token.offset, std::exchange(repeats_, 1));
    return "";
  }

  std::string take_count(std::size_t at) {
    const int count = whole_number(tokens_[at].text).value_or(0);
    if (count < 1 || count > most_counted_moves - std::ssize(parsed_.moves))
      return fmt::format("a count is at least 1, and makes at most {} moves in all", most_counted_moves);
    if (!is_move(counts_trail_ ? at - 1 : at + 1))
      return "each count needs a move; put all counts before their moves, or all after";
    if (counts_trail_) {
      add(parsed_.moves.back(), parsed_.offsets.back(), count - 1);
    } else {
      repeats_ = count;
    }
    return "";
  }

  void add(Move move, int offset, int times) {
    parsed_.moves.insert(parsed_.moves.end(), times, move);
    parsed_.offsets.insert(parsed_.offsets.end(), times, offset);
  }

  std::string_view text_;
  std::span<const Control> controls_;
  const ActorNames& names_;
  std::vector<MoveToken> tokens_;
  /// Then a capital that is both a move and a name is the move.
  bool in_capitals_ = true;
  bool counts_trail_ = false;
  std::optional<int> actor_;
  int repeats_ = 1;
  ParsedMoves parsed_;
};

}  // namespace

std::string ActorNames::of(int id) const {
  const auto actor = std::ranges::find(actors, id, &Actor::id);
  return actor != actors.end() && actor->letter != '\0' ? std::string(1, actor->letter)
                                                        : fmt::format("[{}]", id);
}

ParsedMoves read_typed_moves(std::string_view text, std::span<const Control> controls,
                             const ActorNames& names) {
  return MoveReader(trimmed_right(text), controls, names).read();
}

}  // namespace levelsmith
