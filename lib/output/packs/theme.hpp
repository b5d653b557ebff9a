#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/write/records.hpp"

namespace levelsmith {

/// A picture or a sound.
struct Asset {
  /// From the recipe's folder. No page shows it.
  std::string path;
  /// A `data:` URL; or for a sound without a file, the digits from which the page makes one.
  std::string content;
};

/// What makes a pack's page the designer's own game. A recipe gives it, and the saved pack keeps it.
struct Theme {
  std::string author;
  std::string credits;
  std::string intro;
  std::string ending;
  /// By the world's title.
  std::map<std::string, std::string> world_intros;
  /// How many unsolved levels are open at a time; 0 for all.
  std::size_t unlock = 0;
  bool has_hints = true;
  bool has_solution_button = false;
  /// Each as `#rrggbb`.
  std::map<std::string, std::string> colours;
  /// What the page says in the place of a game's own word.
  std::map<std::string, std::string> words;
  std::map<std::string, Asset> pictures;
  std::map<std::string, Asset> sounds;

  /// The paths of its assets.
  [[nodiscard]] std::vector<std::string> files() const;
};

/// In lower case, with dashes between its words, as a recipe's keys are read.
std::string theme_name(std::string_view name);

// Each throws `InputError` for what is no such thing.
std::string theme_colour(std::string_view typed);
std::string picture_url(const std::string& bytes);
std::string sound_url(const std::string& bytes);

/// For the database. The reader throws the JSON library's errors.
Json theme_record(const Theme& theme);
Theme theme_from(const Json& record);

}  // namespace levelsmith
