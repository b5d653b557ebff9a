#pragma once

#include <string>
#include <string_view>

#include "engine/rating/model.hpp"

namespace levelsmith {

inline constexpr double largest_weight = 1000;

/// The JSON of docs/rating.md.
std::string model_text(const Model& model);

/// Throws `InputError`, which says what is wrong but not in which file.
Model parse_model(std::string_view text, Games games);

}  // namespace levelsmith
