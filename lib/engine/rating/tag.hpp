#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace levelsmith {

/// What can be proved of a level; docs/tags.md defines each. In the order of their names.
enum class Tag : std::uint8_t {
  fruit_as_step,
  fruit_order,
  has_traps,
  needs_fall,
  needs_portal,
  needs_push,
  needs_revisit,
  needs_teamwork,
  no_dead_ends,
  unique_solution,
};

inline constexpr auto tag_names = std::to_array<std::string_view>(
    {"fruit-as-step", "fruit-order", "has-traps", "needs-fall", "needs-portal", "needs-push", "needs-revisit",
     "needs-teamwork", "no-dead-ends", "unique-solution"});

constexpr std::string_view name_of(Tag tag) {
  return tag_names[static_cast<int>(tag)];
}

constexpr std::optional<Tag> find_tag(std::string_view name) {
  for (std::size_t i = 0; i < tag_names.size(); ++i) {
    if (tag_names[i] == name) return static_cast<Tag>(i);
  }
  return std::nullopt;
}

}  // namespace levelsmith
