#pragma once

#include <span>
#include <string_view>

namespace levelsmith {

/// A file that the build put into the program, with `levelsmith_embed`.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace levelsmith
