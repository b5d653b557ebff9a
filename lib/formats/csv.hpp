#pragma once

#include <string>
#include <string_view>

namespace levelsmith {

/// A field of text, quoted where CSV needs it. Text that a spreadsheet would run as a formula gets an
/// apostrophe in front, so write numbers without this. Control characters are spelt out, but for tabs and
/// line ends.
std::string csv_field(std::string_view text);

/// Without the apostrophe that `csv_field` puts in front.
std::string_view csv_text(std::string_view cell);

}  // namespace levelsmith
