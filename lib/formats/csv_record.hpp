#pragma once

#include <string>

#include "engine/rating/rating.hpp"

namespace levelsmith {

/// The names of `csv_record`'s columns, and a newline.
std::string csv_header();

/// One line. The columns are named as the JSON fields are; blanks separate the tags, and `/` the board's
/// rows and extra lines.
std::string csv_record(const RatedLevel& rated);

}  // namespace levelsmith
