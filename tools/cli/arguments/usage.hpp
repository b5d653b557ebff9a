#pragma once

#include "options/usage.hpp"

namespace levelsmith::cli {

// Every command declares its options in these words.
using namespace options;  // NOLINT(google-build-using-namespace)

}  // namespace levelsmith::cli
