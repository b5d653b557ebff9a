#pragma once

#include <cstddef>
#include <string>

namespace levelsmith {

/// The bytes of a file, or of stdin for `-`. Throws `InputError` if it cannot be read or passes the limit.
std::string read_whole_file(const std::string& file, std::size_t most_mebibytes);

}  // namespace levelsmith
