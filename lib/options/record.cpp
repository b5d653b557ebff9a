#include "options/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/error.hpp"

namespace levelsmith::options {
namespace {

std::vector<std::string> texts_of_field(const Json& field) {
  std::vector<std::string> texts;
  // To the library, a lone value is a list of one.
  for (const Json& value : field)
    texts.push_back(value.is_string() ? value.get<std::string>() : value.dump());
  return texts;
}

}  // namespace

void set_fields(Usage& usage, const Json& record) {
  for (const auto& [key, field] : record.items()) {
    std::string caption = key;
    std::ranges::replace(caption, '-', ' ');
    if (usage.find("--" + key) == nullptr) throw InputError("there is no option " + key);
    for (const std::string& text : texts_of_field(field)) usage.set("--" + key, text, caption);
  }
  usage.check();
}

std::string json_text(const Json& record) {
  return record.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string record_text(const Json& record) {
  std::vector<std::string> words;
  for (const auto& [key, field] : record.items()) {
    words.push_back("--" + key);
    if (!field.is_boolean()) words.push_back(fmt::to_string(fmt::join(texts_of_field(field), ",")));
  }
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace levelsmith::options
