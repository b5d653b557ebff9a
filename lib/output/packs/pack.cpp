#include "output/packs/pack.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace levelsmith {

std::string Pack::title_of(std::size_t index) const {
  const std::string& name = levels[index].level.name;
  return name.empty() ? "Level " + std::to_string(index + 1) : name;
}

bool Pack::opens_world(std::size_t index) const {
  return !worlds.empty() && (index == 0 || worlds[index] != worlds[index - 1]);
}

std::vector<const Game*> Pack::games() const {
  std::vector<const Game*> found;
  for (const RatedLevel& rated : levels) {
    if (std::ranges::find(found, rated.level.game) == found.end()) found.push_back(rated.level.game);
  }
  return found;
}

std::vector<std::vector<std::string>> Pack::introductions() const {
  std::vector<std::vector<std::string>> news(levels.size());
  std::set<std::string> known;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (const std::string& mechanic : mechanics_of(levels[i])) {
      if (known.insert(mechanic).second) news[i].push_back(mechanic);
    }
  }
  return news;
}

std::vector<std::string> mechanics_of(const RatedLevel& level) {
  std::vector<std::string> mechanics;
  std::ranges::copy_if(level.rating.tags, std::back_inserter(mechanics), [&](const std::string& tag) {
    return std::ranges::count(level.level.game->about().mechanics, tag, &Mechanic::tag) > 0;
  });
  return mechanics;
}

}  // namespace levelsmith
