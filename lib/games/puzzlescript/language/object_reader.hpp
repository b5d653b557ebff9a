#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "games/puzzlescript/language/names.hpp"
#include "games/puzzlescript/language/palette.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {

/// Reads the OBJECTS section: for each object a line of names, a line of colours, and perhaps a sprite.
class ObjectReader {
 public:
  ObjectReader(Script& script, Names& names) : script_(script), names_(names) {}

  void use_palette(int palette) { palette_ = palette; }
  void read_line(Scanner& scanner);
  void read_blank_line() { part_ = Part::none; }
  /// Paints the last object's sprite.
  void finish_object();

 private:
  enum class Part : std::uint8_t { none, names, colours, sprite };

  void read_name(Scanner& scanner);
  void read_colours(Scanner& scanner);
  void read_pixel(Scanner& scanner);

  Script& script_;
  Names& names_;
  int palette_ = default_palette;
  Part part_ = Part::none;
  std::vector<Pixel> colours_;
  std::vector<std::string> rows_;
};

}  // namespace levelsmith::puzzlescript
