#pragma once

#include <string>
#include <string_view>

// Most names stand in a level file as they are. The rest are written as JSON strings, and told apart by
// having both the quotes and a backslash.
namespace levelsmith {

std::string encode_value(std::string_view text);
std::string decode_value(std::string_view value);

}  // namespace levelsmith
