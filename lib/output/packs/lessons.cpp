#include "output/packs/lessons.hpp"

#include <algorithm>

namespace levelsmith {

Band hardest_lesson_band(const Game& game) {
  return game.about().size_weight > 0 ? Band::easy : Band::beginner;
}

bool is_lesson_sized(const RatedLevel& level) {
  return band_of_level(level) <= hardest_lesson_band(*level.level.game) && !mechanics_of(level).empty() &&
         level.rating.answer.best_length() <= level.level.game->about().longest_lesson;
}

std::vector<std::string> ideas_in(const Game& game, const std::vector<std::string>& tags) {
  std::vector<std::string> ideas;
  for (const Mechanic& mechanic : game.about().mechanics) {
    if (std::ranges::count(tags, mechanic.tag) == 0) continue;
    for (const std::string_view part : mechanic.includes) std::erase(ideas, part);
    ideas.emplace_back(mechanic.tag);
  }
  return ideas;
}

std::vector<std::string> with_their_parts(const Game& game, std::vector<std::string> tags) {
  for (const Mechanic& mechanic : game.about().mechanics) {
    if (std::ranges::count(tags, mechanic.tag) == 0) continue;
    for (const std::string_view part : mechanic.includes) {
      if (std::ranges::count(tags, part) == 0) tags.emplace_back(part);
    }
  }
  return tags;
}

bool teaches(const RatedLevel& level, const std::string& tag, const KnownMechanics& known) {
  const std::vector<Mechanic>& declared = level.level.game->about().mechanics;
  const auto mechanic = std::ranges::find(declared, tag, &Mechanic::tag);
  if (mechanic == declared.end() || std::ranges::count(level.rating.tags, tag) == 0) return false;
  const auto is_allowed = [&](const std::string& other) {
    return other == tag || known.contains(other) || std::ranges::count(mechanic->includes, other) > 0 ||
           std::ranges::find(declared, other, &Mechanic::tag)->in_lessons != Mechanic::InLessons::forbidden;
  };
  return std::ranges::all_of(mechanics_of(level), is_allowed) && is_lesson_sized(level);
}

std::vector<NewIdea> new_ideas(const Pack& pack) {
  std::vector<NewIdea> ideas;
  KnownMechanics known;
  const auto introductions = pack.introductions();
  for (std::size_t index = 0; index < introductions.size(); ++index) {
    const std::vector<std::string>& tags = introductions[index];
    const RatedLevel& level = pack.levels[index];
    const bool is_taught =
        std::ranges::any_of(tags, [&](const auto& tag) { return teaches(level, tag, known); });
    for (const std::string& idea : ideas_in(*level.level.game, tags))
      ideas.push_back({index, idea, known, is_taught});
    known.insert(tags.begin(), tags.end());
  }
  return ideas;
}

std::vector<NewIdea> missing_lessons(const Pack& pack) {
  std::vector<NewIdea> ideas = new_ideas(pack);
  std::erase_if(ideas, [](const NewIdea& idea) { return idea.is_taught; });
  return ideas;
}

}  // namespace levelsmith
