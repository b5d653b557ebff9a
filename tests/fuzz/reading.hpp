#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace levelsmith::test {

/// Reads the fuzzer's bytes behind a prefix that leads into one parser. It aborts unless every refusal has a
/// reason, the way the bytes arrive makes no difference, and every playable level survives every writer.
int fuzz_reading(std::string_view prefix, const std::uint8_t* data, std::size_t size);

}  // namespace levelsmith::test
