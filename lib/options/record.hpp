#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "formats/write/records.hpp"
#include "options/usage.hpp"

// Options as a JSON object, with the keys of a recipe: {"game": "sokoban", "length": "20..", "count": 8}.
// Databases and lock files keep them so, and the workbench's forms send them so.
namespace levelsmith::options {

/// Throws `InputError`, which names the field as a form would.
void set_fields(Usage& usage, const Json& record);

/// On one line, with no newline.
std::string json_text(const Json& record);
/// As they would be typed: "--game sokoban --count 8".
std::string record_text(const Json& record);

template <class T>
std::string range_text(const Range<T>& range) {
  const auto end_text = [](const std::optional<T>& end) { return end ? fmt::format("{}", *end) : ""; };
  return end_text(range.low) + ".." + end_text(range.high);
}

/// Makes a record of the values that are not the usual ones, so that equal options give equal records.
class RecordWriter {
 public:
  template <class T>
  void add(const std::string& key, const T& value, const T& usual = {}) {
    if (value != usual) record_[key] = field_of(value);
  }

  [[nodiscard]] const Json& record() const { return record_; }

 private:
  template <class T>
  static Json field_of(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      return name_of(value);
    } else {
      return value;
    }
  }
  template <class T>
  static Json field_of(const std::optional<T>& value) {
    return value ? field_of(*value) : Json();
  }
  template <class T>
  static Json field_of(const Range<T>& range) {
    return range_text(range);
  }
  static Json field_of(const Game* game) { return game->name(); }
  static Json field_of(Size size) { return fmt::format("{}x{}", size.rows, size.cols); }
  static Json field_of(std::chrono::milliseconds time) { return fmt::format("{}ms", time.count()); }

  Json record_ = Json::object();
};

}  // namespace levelsmith::options
