#include "output/packs/syllabus.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace levelsmith {
namespace {

/// The matches that lack the same lessons.
struct Need {
  const Game* game = nullptr;
  /// Sorted.
  std::vector<std::string> tags;
  std::size_t levels = 0;
};

std::vector<Need> needs_of(const Syllabus& syllabus, std::span<const RatedLevel> matches) {
  std::map<std::pair<std::string, std::vector<std::string>>, Need> by_tags;
  for (const RatedLevel& level : matches) {
    std::vector<std::string> tags = syllabus.unknown_in(level);
    std::ranges::sort(tags);
    const Game* game = level.level.game;
    ++by_tags.try_emplace({std::string(game->name()), tags}, Need{game, tags}).first->second.levels;
  }
  std::vector<Need> needs;
  needs.reserve(by_tags.size());
  for (auto& [key, need] : by_tags) needs.push_back(std::move(need));
  return needs;
}

}  // namespace

void Syllabus::learn(const RatedLevel& level) {
  for (std::string& tag : mechanics_of(level)) known.insert(std::move(tag));
}

std::vector<std::string> Syllabus::unknown_in(const RatedLevel& level) const {
  std::vector<std::string> tags = mechanics_of(level);
  std::erase_if(tags, [&](const std::string& tag) { return known.contains(tag); });
  return tags;
}

std::optional<Topic> Syllabus::next_topic(std::span<const RatedLevel> matches,
                                          std::span<const RatedLevel> fixed) const {
  const auto open_ideas = [&](const Game& game, const std::vector<std::string>& tags) {
    std::vector<std::string> ideas = ideas_in(game, tags);
    std::erase_if(ideas, [&](const std::string& idea) { return passed_over.contains(idea); });
    return ideas;
  };
  for (const RatedLevel& level : fixed) {
    const std::vector<std::string> ideas = open_ideas(*level.level.game, unknown_in(level));
    if (!ideas.empty() && (ideas.size() > 1 || !teaches(level, ideas.front(), known)))
      return Topic{level.level.game, ideas.front()};
  }
  const std::vector<Need> needs = needs_of(*this, matches);
  const bool has_playable = std::ranges::any_of(needs, [](const Need& need) { return need.tags.empty(); });
  std::optional<Topic> best;
  std::pair<int, double> most;
  for (const Need& need : needs) {
    const std::vector<std::string> ideas = open_ideas(*need.game, need.tags);
    const bool is_open = ideas.size() == ideas_in(*need.game, need.tags).size();
    const bool has_room = is_open && ideas.size() <= spare_lessons;
    if (ideas.empty() || (has_playable && !has_room)) continue;
    std::size_t opened = 0;
    for (const Need& other : needs) {
      if (other.game == need.game && !other.tags.empty() && std::ranges::includes(need.tags, other.tags))
        opened += other.levels;
    }
    // Past the room that there is, each lesson counts.
    const auto lessons = static_cast<int>(ideas.size());
    const std::pair merit(has_room ? 0 : -lessons - (is_open ? 0 : 100),
                          static_cast<double>(opened) / lessons);
    if (best && merit <= most) continue;
    most = merit;
    best = {need.game, ideas.front()};
  }
  return best;
}

std::vector<std::string> Syllabus::to_leave_out(const Game& game, std::span<const RatedLevel> matches) const {
  std::vector<std::string> tags;
  for (const Mechanic& mechanic : game.about().mechanics) {
    const auto has_it = [&](const RatedLevel& level) {
      return std::ranges::count(level.rating.tags, mechanic.tag) > 0;
    };
    // Of a few levels, that says nothing.
    constexpr std::size_t enough_to_tell = 4;
    if (!known.contains(mechanic.tag) &&
        (matches.size() < enough_to_tell || !std::ranges::all_of(matches, has_it)))
      tags.emplace_back(mechanic.tag);
  }
  return tags;
}

void Syllabus::keep_known(std::vector<RatedLevel>& levels, std::size_t count) const {
  std::multimap<std::size_t, std::string, std::greater<>> by_unknown;
  for (const RatedLevel& level : levels) by_unknown.emplace(unknown_in(level).size(), level.id);
  std::set<std::string> leaving;
  for (const auto& [unknown, id] : by_unknown) {
    if (unknown > 0 && levels.size() - leaving.size() > count) leaving.insert(id);
  }
  std::erase_if(levels, [&](const RatedLevel& level) { return leaving.contains(level.id); });
}

Syllabus syllabus_after(std::span<const RatedLevel> levels) {
  Syllabus syllabus;
  for (const RatedLevel& level : levels) syllabus.learn(level);
  return syllabus;
}

}  // namespace levelsmith
