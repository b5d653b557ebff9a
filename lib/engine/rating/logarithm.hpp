#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <numbers>

namespace levelsmith {

/// The base 2 logarithm of a positive number, to within 1e-7. Unlike the C library's, it rounds alike on
/// every machine, so a seed gives the same levels everywhere.
constexpr double portable_log2(double value) {
  constexpr int mantissa_bits = 52;
  constexpr std::uint64_t bias = 1023;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const auto mantissa = std::bit_cast<double>((bits << 12 >> 12) | bias << mantissa_bits);
  // The series of 2 atanh(z), which is the natural logarithm of the mantissa.
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (const double term : {1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1.})
    series = series * z * z + term;
  return static_cast<double>(bits >> mantissa_bits) - bias + 2 * z * series * std::numbers::log2e;
}

}  // namespace levelsmith
