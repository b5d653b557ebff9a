#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace levelsmith {

enum class Severity : std::uint8_t { warning, error };

struct Diagnostic {
  Severity severity = Severity::error;
  /// Stable and in kebab-case; docs/validating.md lists them all.
  std::string code;
  std::string message;
  /// From 1; 0 when the finding has no place in a file.
  int line = 0;
  int column = 0;
  /// The offending row, if there is one to show, and the character in it to point at, from 0.
  std::string excerpt;
  int caret = 0;
};

using Diagnostics = std::vector<Diagnostic>;

inline bool has_errors(const Diagnostics& diagnostics) {
  return std::ranges::any_of(diagnostics, [](const Diagnostic& d) { return d.severity == Severity::error; });
}

}  // namespace levelsmith
