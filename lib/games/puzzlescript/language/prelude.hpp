#pragma once

#include <string>

#include "games/puzzlescript/language/palette.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {

/// Reads what stands before the first heading.
class PreludeReader {
 public:
  explicit PreludeReader(Script& script) : script_(script) {}

  void read_line(Scanner& scanner);
  /// Returns the palette, which may be named after the colours that use it.
  int finish();

 private:
  void read_value(const std::string& key, const Scanner& scanner);

  Script& script_;
  int palette_ = default_palette;
  std::string background_;
  std::string text_;
};

}  // namespace levelsmith::puzzlescript
