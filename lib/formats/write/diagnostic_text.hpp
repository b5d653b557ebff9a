#pragma once

#include <string>
#include <string_view>

#include "engine/core/diagnostic.hpp"

namespace levelsmith {

constexpr std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

/// `file:line:column: error: message [code]`, then the row and a caret: terminal-safe, ending in a newline.
std::string diagnostic_text(std::string_view file, const Diagnostic& diagnostic, bool coloured = false);

/// The row and the caret alone; empty when there is no row to show.
std::string excerpt_text(const Diagnostic& diagnostic);

}  // namespace levelsmith
