#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace levelsmith {

/// "1,234,567"
std::string count_text(std::uint64_t count);
/// "1 level", "2,000 levels"
std::string count_text(std::uint64_t count, std::string_view noun);
/// "1.5 GiB"
std::string bytes_text(std::uint64_t bytes);
/// "4.2s", "3m07s", "2h05m"
std::string duration_text(std::chrono::duration<double> time);

}  // namespace levelsmith
