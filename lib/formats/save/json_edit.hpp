#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace levelsmith {

/// Throws the library's errors, or `InputError` for what is nested too deeply to be copied or compared.
nlohmann::json parsed_json(std::string_view text);

/// Valid JSON text, changed to say `value`. Whatever is the same keeps its place and its spelling. The items
/// of lists are compared by their places, so one that goes is left in its place as `discarded`.
std::string patched_json(std::string_view text, const nlohmann::json& value);

/// On one line, unless `lead`, the blanks before it, has a line end.
std::string json_after(std::string_view lead, const nlohmann::json& value);

}  // namespace levelsmith
