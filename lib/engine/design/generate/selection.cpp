#include "engine/design/generate/selection.hpp"

#include <algorithm>

namespace levelsmith::generation {

Selection::Selection(const Plan& plan, const Destination& destination)
    : plan_(plan), destination_(destination), twins_(plan.recipe.min_distance) {
  if (!destination.recall || (plan.recipe.min_distance == 0 && !plan.recipe.objective)) return;
  std::deque<RatedLevel> latest;
  destination.recall([&](RatedLevel stored, bool is_of_this_run) {
    const Route route(stored.rating.answer.moves);
    const Layout layout = is_of_this_run && plan.recipe.board_template
                              ? Layout()
                              : Layout(*stored.level.game, stored.level.board, 0);
    if (is_of_this_run && plan.recipe.objective) {
      best_.push_back({stored.id, value_of(stored.rating), route, layout});
    } else {
      twins_.add(route, layout);
    }
    latest.push_back(std::move(stored));
    if (latest.size() > ideas_remembered) latest.pop_front();
  });
  for (const RatedLevel& stored : latest)
    ideas_.push_back(idea_of(plan.game(), stored.level.board, stored.rating.answer.moves));
}

bool Selection::wants(std::size_t lane, const Progress& progress) const {
  return plan_.recipe.objective ||
         (progress.kept[lane] < plan_.lanes[lane].most_levels && progress.total_kept() < plan_.count);
}

void Selection::offer(FoundLevel find, std::size_t lane, Delivery& delivery) {
  Progress& progress = delivery.progress;
  if (!wants(lane, progress)) return;
  const std::string& id = find.rated.id;
  const bool is_in_delivery = std::ranges::find(delivery.added, id, &RatedLevel::id) != delivery.added.end();
  if (const auto source = source_of(id); source || is_in_delivery) {
    ++progress.rejections[Reason::duplicate];
    // An earlier run with this seed came this way, and new levels will follow where it stopped.
    if (source == find.rated.level.source) progress.barren_work = 0;
    return;
  }
  if (twins_.has_twin(find.fingerprint)) {
    ++progress.rejections[Reason::near_twin];
    return;
  }
  if (plan_.recipe.objective) {
    if (!keep_if_best(find, delivery)) return;
    progress.kept.front() = best_.size();
  } else if (repeats_an_idea(find.idea)) {
    ++progress.rejections[Reason::same_idea];
    return;
  } else {
    ideas_.push_back(std::move(find.idea));
    if (ideas_.size() > ideas_remembered) ideas_.pop_front();
    twins_.add(find.fingerprint.route, find.fingerprint.layouts.front());
    ++progress.kept[lane];
  }
  progress.barren_work = 0;
  if (!destination_.source_of) delivered_.insert(id);
  delivery.added.push_back(std::move(find.rated));
}

/// A solution with few kinds of event can be told in few ways, so those may repeat more often.
bool Selection::repeats_an_idea(const Idea& idea) const {
  const Recipe& recipe = plan_.recipe;
  const std::size_t events = idea.size() - std::ranges::count(idea, 0U);
  if (recipe.min_distance == 0 || !recipe.levels.empty() || events < 2) return false;
  const bool is_rich = events >= 4 && std::ranges::any_of(idea, [&](Events one) {
                         return one != 0 && one != std::ranges::max(idea);
                       });
  return std::ranges::count(ideas_, idea) >= (is_rich ? 1 : 10);
}

double Selection::value_of(const Rating& rating) const {
  return plan_.recipe.objective == Objective::length ? rating.answer.length : rating.difficulty.value_or(0);
}

std::optional<std::string> Selection::source_of(const std::string& id) const {
  if (destination_.source_of) return destination_.source_of(id);
  return delivered_.contains(id) ? std::optional<std::string>("") : std::nullopt;
}

/// A find displaces its twins if it beats them all, and otherwise the worst champion once there are enough.
bool Selection::keep_if_best(const FoundLevel& find, Delivery& delivery) {
  const double value = value_of(find.rated.rating);
  const auto worst = [&] { return std::ranges::min_element(best_, {}, &BestLevel::value); };
  if (best_.size() >= plan_.count && value <= worst()->value) return false;
  const double max_likeness = 1 - plan_.recipe.min_distance;
  const auto is_twin = [&](const BestLevel& other) {
    return find.fingerprint.likeness(other.route, other.layout, max_likeness) > max_likeness;
  };
  if (std::ranges::any_of(best_,
                          [&](const BestLevel& other) { return other.value >= value && is_twin(other); })) {
    ++delivery.progress.rejections[Reason::near_twin];
    return false;
  }
  std::erase_if(best_, [&](const BestLevel& other) {
    const bool is_displaced = is_twin(other);
    if (is_displaced) delivery.removed.push_back(other.id);
    return is_displaced;
  });
  if (best_.size() >= plan_.count) {
    delivery.removed.push_back(worst()->id);
    best_.erase(worst());
  }
  best_.push_back({find.rated.id, value, find.fingerprint.route, find.fingerprint.layouts.front()});
  return true;
}

}  // namespace levelsmith::generation
