#include "formats/key_value.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/core/text.hpp"

namespace levelsmith {

namespace {

bool looks_encoded(std::string_view value) {
  return value.starts_with('"') && value.ends_with('"') && value.find('\\') != std::string_view::npos;
}

}  // namespace

std::string encode_value(std::string_view text) {
  std::string valid = valid_utf8(text);
  if (trimmed(valid) == valid && terminal_safe(valid) == valid && !looks_encoded(valid)) return valid;
  std::string encoded = "\"";
  for (std::string_view rest = valid; !rest.empty();) {
    const bool is_first = rest.size() == valid.size();
    const auto [code, bytes] = take_character(rest);
    const bool is_outer_blank = (is_first || rest.empty()) && trimmed(bytes).empty();
    if (is_outer_blank || terminal_safe(bytes) != bytes) {
      encoded += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    } else {
      if (code == '"' || code == '\\') encoded += '\\';
      encoded += bytes;
    }
  }
  return encoded + '"';
}

std::string decode_value(std::string_view value) {
  if (looks_encoded(value)) {
    const auto decoded = nlohmann::json::parse(value, nullptr, false);
    if (decoded.is_string()) return decoded.get<std::string>();
  }
  return std::string(value);
}

}  // namespace levelsmith
