#include "output/reports/run_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/number_text.hpp"
#include "engine/core/text.hpp"

namespace levelsmith {
namespace {

using generation::Ending;
using generation::Plan;
using generation::Progress;

std::uint64_t all_candidates(const Progress& progress) {
  return progress.candidates + progress.rejections.counts[static_cast<int>(generation::Reason::interrupted)];
}

std::string candidate_rate(const Progress& progress) {
  return count_text(static_cast<std::uint64_t>(static_cast<double>(all_candidates(progress)) /
                                               std::max(progress.seconds, 1e-3)));
}

/// By whichever limit is nearest; 0 when there is no telling yet.
double share_done(const Plan& plan, const Progress& progress, std::chrono::duration<double> elapsed) {
  const auto share = [](std::uint64_t part, std::uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(1, whole));
  };
  return std::max({plan.recipe.objective ? 0 : share(progress.total_kept(), plan.count),
                   plan.candidates ? share(progress.candidates, *plan.candidates) : 0,
                   plan.time ? elapsed / *plan.time : 0});
}

/// Of a game that is learnt from its file, by what most of the candidates came to.
std::string advice_on_models(const Plan& plan, const Progress& progress) {
  using generation::Reason;
  const auto count = [&](Reason reason) { return progress.rejections.counts[static_cast<int>(reason)]; };
  const std::uint64_t solvable =
      progress.candidates - count(Reason::malformed) - count(Reason::unsolvable) - count(Reason::over_budget);
  std::string text =
      "it edited the file's own levels, or a room with one of each object if there are none, and ";
  if (count(Reason::over_budget) > solvable) {
    return text +
           fmt::format(
               "most boards had over {} states. Add a small level to the file, or try a smaller --size, "
               "fewer --objects or a higher --max-states",
               count_text(plan.budget.max_states));
  }
  if (solvable == 0)
    return text + "no board could be won. Check the win conditions, and add a level that can be";
  if (count(Reason::tags) > 0 && progress.total_kept() == 0)
    return text +
           "no board had the tags and the rest of what was asked. Add a level that needs those rules; "
           "`levelsmith mechanics` shows which do";
  text += "a long search found no more that were new and as asked. Try ";
  if (plan.has_usual_length && plan.recipe.length.low > 1)
    text += fmt::format("a --length below {}, which is about the median of the file's, ",
                        *plan.recipe.length.low);
  return text +
         "wider ranges, a larger --size, or a level with more objects in the file; or give --time to search "
         "on";
}

std::string advice_for(const Plan& plan, const Progress& progress, Ending ending) {
  if (ending == Ending::out_of_time) return "the time ran out";
  if (ending == Ending::out_of_candidates) return "the candidates ran out";
  if (plan.specs.front().model) return advice_on_models(plan, progress);
  if (const Size size = plan.specs.front().size(); size.area() < Plan::roomy_area) {
    return fmt::format(
        "a {}x{} board seems too small to hold what was asked. Try a larger --size, or give --time to search "
        "on",
        size.rows, size.cols);
  }
  return "a long search found no more. Try wider ranges, a larger --size or a lower --min-distance, or give "
         "--time to search on";
}

}  // namespace

std::string progress_text(const Plan& plan, const Progress& progress, std::chrono::duration<double> elapsed) {
  const double done = std::min(1.0, share_done(plan, progress, elapsed));
  return fmt::format("{} of {}, {} candidates/s, {} left", count_text(progress.total_kept()),
                     count_text(plan.count, "level"), candidate_rate(progress),
                     done > 0 ? duration_text(elapsed * (1 - done) / done) : "unknown time");
}

std::string summary_text(const Progress& progress, const std::string& database) {
  std::vector<std::string> reasons;
  std::uint64_t explained = progress.total_kept();
  for (std::size_t i = 0; i < generation::reason_names.size(); ++i) {
    const std::uint64_t count = progress.rejections.counts[i];
    if (count > 0) reasons.push_back(fmt::format("{} {}", count_text(count), generation::reason_names[i]));
    explained += count;
  }
  if (all_candidates(progress) > explained) {
    reasons.push_back(count_text(all_candidates(progress) - explained) + " passed over for better ones");
  }
  if (reasons.empty()) reasons.emplace_back("none");
  return fmt::format("Kept {} in {}, of {} tried in {} ({}/s).\nRejected: {}.",
                     count_text(progress.total_kept(), "level"), terminal_safe(database),
                     count_text(all_candidates(progress), "candidate"),
                     duration_text(std::chrono::duration<double>(progress.seconds)), candidate_rate(progress),
                     fmt::join(reasons, ", "));
}

std::string shortfall_text(const Plan& plan, const Progress& progress, std::optional<Ending> ending) {
  std::string text =
      fmt::format("Shortfall: {} of {}", count_text(progress.total_kept()), count_text(plan.count, "level"));
  std::vector<std::string> quotas;
  for (std::size_t i = 0; i < plan.recipe.bands.size() && i < progress.kept.size(); ++i) {
    const generation::Quota& quota = plan.recipe.bands[i];
    if (!quota.count) continue;
    quotas.push_back(
        fmt::format("{} {} of {}", name_of(quota.band), progress.kept[i], plan.lanes[i].most_levels));
  }
  if (!quotas.empty()) text += fmt::format(" ({})", fmt::join(quotas, ", "));
  return ending ? fmt::format("{}; {}.", text, advice_for(plan, progress, *ending)) : text + ".";
}

}  // namespace levelsmith
