#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace levelsmith::puzzlescript {

/// The game inside a page that the editor exported. Empty for any other text.
std::optional<std::string> source_in_page(std::string_view text);

}  // namespace levelsmith::puzzlescript
