#include "games/puzzlescript/language/names.hpp"

#include <utility>

#include "games/puzzlescript/language/forks.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {

std::optional<int> Names::find(std::string_view text) const {
  const auto found = places_.find(text);
  return found == places_.end() ? std::nullopt : std::optional(found->second);
}

int Names::require(std::string_view text, int line) const {
  if (const auto index = find(text)) return *index;
  refuse_fork_word(text, line);
  throw ScriptError(line, in_quotes(text) + " is not an object, nor defined in the legend");
}

bool Names::define(Name name) {
  const auto [place, is_new] = places_.emplace(name.text, static_cast<int>(names_.size()));
  if (is_new) {
    names_.push_back(std::move(name));
    return true;
  }
  Name& known = names_[place->second];
  if (known.kind == name.kind && known.objects == name.objects) return false;
  const int line = name.line;
  if (name.rank < known.rank) known = std::move(name);
  known.clash = line;
  return false;
}

}  // namespace levelsmith::puzzlescript
