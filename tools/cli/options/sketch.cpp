#include "cli/options/sketch.hpp"

#include <fmt/core.h>

#include <fstream>

#include "engine/core/error.hpp"

namespace levelsmith::cli {

BoardTemplate load_template(const std::string& file, const Game* game) {
  constexpr std::streamsize most_bytes = 1 << 20;
  std::ifstream stream(file, std::ios::binary);
  std::string text(most_bytes, '\0');
  stream.read(text.data(), most_bytes);
  if (stream.gcount() == most_bytes)
    throw InputError(fmt::format("{}: a template must be under 1 MiB", file));
  if (!stream.eof()) throw InputError(fmt::format("{}: cannot read the template", file));
  text.resize(stream.gcount());
  return read_template(text, file, game);
}

}  // namespace levelsmith::cli
