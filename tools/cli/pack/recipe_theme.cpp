#include "cli/pack/recipe_theme.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <utility>

#include "cli/arguments/parser.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"
#include "engine/game/artist.hpp"

namespace levelsmith::cli {
namespace {

using ThemeNames = std::vector<std::string>;

constexpr std::array theme_keys{"credits", "intro",           "ending",   "unlock",
                                "hints",   "solution-button", "pictures", "sounds"};
constexpr std::array theme_tables{"colours", "colors", "words", "pictures", "sounds"};
constexpr std::size_t most_asset_mebibytes = 8;
/// Of the page's text, which takes four bytes for three.
constexpr std::size_t most_theme_mebibytes = 32;

struct AssetKind {
  std::string_view noun;
  ThemeNames names;
  /// By which a folder's files are told.
  ThemeNames extensions;
  std::string (*url_of)(const std::string& bytes);
  std::map<std::string, Asset> Theme::* assets;
};

AssetKind picture_kind(const std::vector<RecipeWorld>& worlds, Games games) {
  std::vector<const Game*> played;
  for (const RecipeWorld& world : worlds) {
    const Game* own = world.choice.filter.game;
    for (const Game* game : own != nullptr ? Games(&own, 1) : games) {
      if (std::ranges::count(played, game) == 0) played.push_back(game);
    }
  }
  std::set<std::string> names{"logo", "icon", "backdrop"};
  for (const Game* game : played) {
    for (const std::string& name : game->artist().picture_names()) {
      names.insert(theme_name(name));
      if (played.size() > 1) names.insert(theme_name(fmt::format("{} {}", game->name(), name)));
    }
  }
  return {"picture",
          {names.begin(), names.end()},
          {".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"},
          picture_url,
          &Theme::pictures};
}

AssetKind sound_kind() {
  return {"sound",
          {"start", "move", "push", "score", "blocked", "undo", "restart", "lose", "win", "ending", "music"},
          {".wav", ".mp3", ".ogg", ".flac", ".m4a"},
          sound_url,
          &Theme::sounds};
}

/// What follows a name that is none of these.
std::string theme_advice(std::string_view name, const ThemeNames& names) {
  const std::string near = suggestion(name, names);
  return near.empty() ? "; the names are " + shortened(fmt::to_string(fmt::join(names, ", ")), 400) : near;
}

class ThemeReader {
 public:
  ThemeReader(const std::string& file, AssetKind pictures)
      : file_(file), folder_(std::filesystem::path(file).parent_path()), pictures_(std::move(pictures)) {}

  /// `table` is empty for a key that stands above all headings.
  void read(std::string_view table, const Setting& setting) try {
    if (table.empty()) return read_key(setting);
    if (table == "words") {
      if (trimmed(setting.key).empty()) throw InputError("expected the word that is to be replaced");
      theme.words[setting.key] = only_value(setting);
    } else if (table == "pictures" || table == "sounds") {
      read_asset(table == "pictures" ? pictures_ : sounds_, theme_name(setting.key), only_value(setting));
    } else {
      require_name("colour", setting.key, {"page", "panel", "text", "accent", "board"});
      theme.colours[setting.key] = theme_colour(only_value(setting));
    }
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}:{}: {}: {}", file_, setting.line, terminal_safe(setting.key), error.what()));
  }

  /// A list is a line for each item.
  static std::string text_of(const Setting& setting) {
    return std::string(trimmed(fmt::to_string(fmt::join(setting.values, "\n"))));
  }

  Theme theme;

 private:
  static const std::string& only_value(const Setting& setting) {
    if (setting.values.size() != 1 || trimmed(setting.values.front()).empty())
      throw InputError("expected one value");
    return setting.values.front();
  }

  static bool truth_of(const Setting& setting) {
    const std::string value = lower_case(only_value(setting));
    if (value != "true" && value != "false") throw InputError("expected true or false");
    return value == "true";
  }

  static void require_name(std::string_view noun, const std::string& name, const ThemeNames& names) {
    if (std::ranges::count(names, name) == 0)
      throw InputError(fmt::format("the page has no such {}{}", noun, theme_advice(name, names)));
  }

  void read_key(const Setting& setting) {
    const std::string& key = setting.key;
    if (key == "credits") theme.credits = text_of(setting);
    if (key == "intro") theme.intro = text_of(setting);
    if (key == "ending") theme.ending = text_of(setting);
    if (key == "hints") theme.has_hints = truth_of(setting);
    if (key == "solution-button") theme.has_solution_button = truth_of(setting);
    if (key == "pictures") read_folder(pictures_, only_value(setting));
    if (key == "sounds") read_folder(sounds_, only_value(setting));
    if (key != "unlock") return;
    const std::optional<int> open = whole_number(only_value(setting));
    if (!open) throw InputError("expected how many unsolved levels are open at a time, or 0 for all");
    theme.unlock = *open;
  }

  void read_folder(const AssetKind& kind, const std::filesystem::path& folder) {
    std::error_code error;
    const std::filesystem::directory_iterator listing(folder_ / folder, error);
    if (error)
      throw InputError(fmt::format("cannot list {}: {}", terminal_safe(folder.string()), error.message()));
    std::set<std::filesystem::path> files;
    for (const auto& entry : listing) files.insert(folder / entry.path().filename());
    for (const std::filesystem::path& file : files) {
      const std::string name = theme_name(file.stem().string());
      if (name.starts_with('.') ||
          std::ranges::count(kind.extensions, lower_case(file.extension().string())) == 0)
        continue;
      if (std::ranges::count(kind.names, name) > 0) {
        read_asset(kind, name, file);
      } else {
        note(fmt::format("{} is not used, as the page has no such {}{}", terminal_safe(file.string()),
                         kind.noun, theme_advice(name, kind.names)));
      }
    }
    if ((theme.*kind.assets).empty())
      throw InputError(
          fmt::format("{} has no {} that the page uses", terminal_safe(folder.string()), kind.noun));
  }

  void read_asset(const AssetKind& kind, const std::string& name, const std::string& path) {
    require_name(kind.noun, name, kind.names);
    const auto [entry, is_new] = (theme.*kind.assets).try_emplace(name);
    Asset& asset = entry->second;
    if (!is_new)
      throw InputError(fmt::format("both {} and {} are the {} '{}'", terminal_safe(asset.path),
                                   terminal_safe(path), kind.noun, name));
    if (&kind == &sounds_ && name != "music" && whole_number(path)) {
      asset.content = path;
      return;
    }
    const std::string bytes = read_whole_file(folder_ / (path == "-" ? "./-" : path), most_asset_mebibytes);
    try {
      asset = {path, kind.url_of(bytes)};
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", terminal_safe(path), error.what()));
    }
    bytes_ += asset.content.size();
    if (bytes_ > most_theme_mebibytes << 20)
      throw InputError(
          fmt::format("pictures and sounds may fill {} MiB of a page at most", most_theme_mebibytes));
  }

  const std::string& file_;
  std::filesystem::path folder_;
  AssetKind pictures_;
  AssetKind sounds_ = sound_kind();
  std::size_t bytes_ = 0;
};

/// Moves out of `all` those that are wanted.
template <class Item, class Wanted>
std::vector<Item> taken_for_theme(std::vector<Item>& all, Wanted is_wanted) {
  std::vector<Item> taken;
  std::ranges::copy_if(all, std::back_inserter(taken), is_wanted);
  std::erase_if(all, is_wanted);
  return taken;
}

}  // namespace

RecipeTheme::RecipeTheme(std::string file, std::vector<Section>& sections)
    : file_(std::move(file)),
      settings_(
          taken_for_theme(sections.front().settings,
                          [](const Setting& it) { return std::ranges::count(theme_keys, it.key) > 0; })),
      tables_(taken_for_theme(
          sections, [](const Section& it) { return std::ranges::count(theme_tables, it.name) > 0; })) {
  for (Section& section : std::span(sections).subspan(1)) {
    if (section.name == "world" || section.name == "worlds") {
      const auto intros =
          taken_for_theme(section.settings, [](const Setting& it) { return it.key == "intro"; });
      world_intros_.push_back(intros.empty() ? Setting{} : intros.front());
    }
    for (const Setting& setting : section.settings) {
      if (std::ranges::count(theme_keys, setting.key) > 0)
        throw InputError(fmt::format("{}:{}: {} is for the whole page, so put it above the first heading",
                                     file_, setting.line, setting.key));
    }
  }
}

Theme RecipeTheme::read(const std::vector<RecipeWorld>& worlds, Games games) const {
  ThemeReader reader(file_, picture_kind(worlds, games));
  for (const Setting& setting : settings_) reader.read({}, setting);
  for (const Section& table : tables_) {
    if (std::ranges::count(tables_, table.name, &Section::name) > 1 && &table != tables_.data())
      throw InputError(
          fmt::format("{}:{}: a recipe has one [{}], for all its worlds", file_, table.line, table.name));
    for (const Setting& setting : table.settings) reader.read(table.name, setting);
  }
  for (std::size_t i = 0; i < world_intros_.size(); ++i) {
    if (const std::string text = ThemeReader::text_of(world_intros_[i]); !text.empty())
      reader.theme.world_intros[worlds.at(i).title] = text;
  }
  return std::move(reader.theme);
}

}  // namespace levelsmith::cli
