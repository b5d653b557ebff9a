#include "formats/save/json_edit.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith {
namespace {

/// Of an object or a list, as it is typed.
struct TypedMember {
  std::string_view lead;
  /// With its colon, and the blanks after that.
  std::string_view key;
  std::string_view value;
  std::string_view trail;
};

/// The parser tells no places, so the members are cut out at the commas between them.
std::vector<TypedMember> members_of(std::string_view text) {
  std::vector<TypedMember> members;
  std::size_t start = 1;
  std::size_t colon = 0;
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char c = text[at];
    if (in_string || c == '"') {
      at += c == '\\' ? 1 : 0;
      in_string ^= c == '"';
    } else if (depth == 0 && (c == ',' || at + 1 == text.size())) {
      const std::string_view typed = text.substr(start, at - start);
      const std::string_view all = trimmed(typed);
      const std::string_view value = colon > start ? trimmed(text.substr(colon + 1, at - colon - 1)) : all;
      const std::size_t end = trimmed_right(typed).size();
      members.push_back({typed.substr(0, end - all.size()), all.substr(0, all.size() - value.size()), value,
                         typed.substr(end)});
      start = at + 1;
    } else {
      colon = depth == 0 && c == ':' ? at : colon;
      depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
    }
  }
  return members;
}

std::string patched_value(std::string_view text, std::string_view lead, const nlohmann::json& old,
                          const nlohmann::json& value) {
  if (old == value) return std::string(text);
  if (!old.is_structured() || old.type() != value.type() || old.empty() || value.empty())
    return json_after(lead, value);
  const std::vector<TypedMember> members = members_of(text);
  std::string patched(1, text.front());
  const auto add = [&](std::string_view blanks, std::string_view key, const std::string& member) {
    patched.append(patched.size() > 1 ? "," : "").append(blanks).append(key).append(member);
  };
  for (std::size_t i = 0; i < members.size(); ++i) {
    const auto& [blanks, key, typed, trail] = members[i];
    const std::string name =
        old.is_object() ? nlohmann::json::parse(key.substr(0, key.rfind(':'))).get<std::string>() : "";
    if (old.is_object() ? !value.contains(name) : i >= value.size()) continue;
    const nlohmann::json& now = old.is_object() ? value[name] : value[i];
    if (now.is_discarded()) continue;
    add(patched.size() > 1 ? blanks : members.front().lead, key,
        patched_value(typed, blanks, nlohmann::json::parse(typed), now));
    if (i + 1 < members.size()) patched += trail;
  }
  const TypedMember& last = members.back();
  std::size_t place = 0;
  for (const auto& [name, now] : value.items()) {
    if (old.is_object() ? old.contains(name) : place++ < old.size()) continue;
    const std::string key =
        old.is_object() ? json_after({}, name).append(last.key.substr(last.key.rfind(':'))) : "";
    add(last.lead, key, json_after(last.lead, now));
  }
  return patched.append(last.trail) + text.back();
}

}  // namespace

nlohmann::json parsed_json(std::string_view text) {
  constexpr int deepest = 500;
  if (std::ranges::count_if(text, [](char c) { return c == '[' || c == '{'; }) <= deepest)
    return nlohmann::json::parse(text);
  return nlohmann::json::parse(
      text, [](int depth, nlohmann::json::parse_event_t /*event*/, nlohmann::json& /*value*/) {
        if (depth > deepest) throw InputError("it is nested too deeply");
        return true;
      });
}

std::string patched_json(std::string_view text, const nlohmann::json& value) {
  return patched_value(text, {}, nlohmann::json::parse(text), value);
}

std::string json_after(std::string_view lead, const nlohmann::json& value) {
  const std::size_t line_end = lead.find_last_of("\r\n");
  const bool is_spread = line_end != std::string_view::npos;
  std::string text;
  for (const char c : value.dump(is_spread ? 2 : -1, ' ', false, nlohmann::json::error_handler_t::replace))
    text.append(1, c).append(c == '\n' ? lead.substr(line_end + 1) : "");
  return text;
}

}  // namespace levelsmith
