#include "engine/core/whole_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"
#include "engine/core/text.hpp"

namespace levelsmith {

std::string read_whole_file(const std::string& file, std::size_t most_mebibytes) {
  if (file != "-") declare_input(file);
  const auto failure = [&] {
    const std::string cause = std::generic_category().message(errno);
    return InputError(fmt::format("cannot read {}: {}", terminal_safe(file), cause));
  };
  const auto close = [](std::FILE* stream) { return stream == stdin ? 0 : std::fclose(stream); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(file == "-" ? stdin
                                                                       : std::fopen(file.c_str(), "rb"));
  if (!stream) throw failure();
  std::string bytes;
  std::array<char, 16'384> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
    bytes.append(block.data(), count);
    if (bytes.size() > most_mebibytes << 20) {
      throw InputError(fmt::format("{} is over the limit of {} MiB", terminal_safe(file), most_mebibytes));
    }
  }
  if (std::ferror(stream.get()) != 0) throw failure();
  return bytes;
}

}  // namespace levelsmith
