#pragma once

#include "engine/core/whole_file.hpp"

namespace levelsmith::cli {

using levelsmith::read_whole_file;

}  // namespace levelsmith::cli
