#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/puzzlescript/language/script.hpp"

namespace levelsmith::puzzlescript {

/// What an object's name or a line of the legend stands for.
struct Name {
  enum class Kind : std::uint8_t { object, aggregate, property };

  std::string text;
  Kind kind = Kind::object;
  /// Places in `Script::objects`, in the order written and with any repeats, which decide the order of rules.
  std::vector<int> objects;
  int line = 0;
  /// Of two definitions, levels use the one with the lower rank: object, synonym, aggregate, property.
  int rank = 0;
  /// The line of a second definition with another meaning, or 0.
  int clash = 0;
};

class Names {
 public:
  [[nodiscard]] const Name& operator[](int index) const { return names_[index]; }
  [[nodiscard]] const std::vector<Name>& all() const { return names_; }
  [[nodiscard]] std::optional<int> find(std::string_view text) const;
  /// Throws unless the name is defined.
  [[nodiscard]] int require(std::string_view text, int line) const;

  /// False if the name was taken.
  bool define(Name name);

 private:
  std::vector<Name> names_;
  std::map<std::string, int, std::less<>> places_;
};

}  // namespace levelsmith::puzzlescript
