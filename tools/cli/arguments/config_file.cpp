#include "cli/arguments/config_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <system_error>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {
namespace {

std::string read_config_text(const std::string& file) {
  constexpr std::size_t largest = 1 << 20;
  std::ifstream stream(file, std::ios::binary);
  std::string text(largest + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) {
    throw InputError(fmt::format("cannot read {}: {}", file, std::generic_category().message(errno)));
  }
  text.resize(stream.gcount());
  if (text.size() > largest) throw InputError(fmt::format("{}: a config file may hold 1 MiB at most", file));
  if (text.find('\0') != std::string::npos) throw InputError(fmt::format("{}: this is not UTF-8 text", file));
  return text;
}

class ConfigScanner {
 public:
  explicit ConfigScanner(std::string_view text) : text_(text), rest_(text) {}

  std::optional<Setting> next() {
    skip_to_content();
    start_ = text_.size() - rest_.size();
    if (rest_.empty()) return std::nullopt;
    const bool is_first = !std::exchange(has_begun_, true);
    if (take('[')) {
      if (!is_first) throw InputError("a config file holds one recipe, without sections");
      take_until("\r\n");
      return next();
    }
    Setting setting{.key = lower_case(take_until("=\r\n"))};
    if (!take('=')) throw InputError("expected `option = value`");
    setting.key.erase(0, setting.key.find_first_not_of('-'));
    std::ranges::replace(setting.key, '_', '-');
    setting.values = take('[') ? take_list() : std::vector{take_value("\r\n")};
    if (!take_until("\r\n").empty()) throw InputError("there is more text after the value");
    return setting;
  }

  /// Where the last setting began.
  [[nodiscard]] std::ptrdiff_t line() const { return 1 + std::ranges::count(text_.substr(0, start_), '\n'); }

 private:
  void skip(std::string_view characters) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(characters), rest_.size()));
  }

  void skip_to_content() {
    for (skip(" \t\r\n"); !rest_.empty(); skip(" \t\r\n")) {
      const std::string_view before = rest_;
      if (const std::string_view content = take_until("\r\n"); !content.empty()) {
        rest_ = before.substr(content.data() - before.data());
        return;
      }
    }
  }

  bool take(char wanted) {
    const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(trimmed(line).data() - line.data());
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// Without blanks at the ends or a comment, which starts at a `#` that is not inside a word.
  std::string_view take_until(std::string_view ends) {
    const std::string_view taken = trimmed(rest_.substr(0, rest_.find_first_of(ends)));
    const std::size_t comment = taken.starts_with('#') ? 0 : std::min(taken.find(" #"), taken.find("\t#"));
    rest_.remove_prefix(
        std::min(rest_.find_first_of(comment == std::string_view::npos ? ends : "\r\n"), rest_.size()));
    return trimmed(taken.substr(0, comment));
  }

  std::string take_value(std::string_view ends) {
    for (const char quote : {'"', '\''}) {
      if (!take(quote)) continue;
      const std::string_view value = rest_.substr(0, rest_.find_first_of(std::string{quote, '\n'}));
      rest_.remove_prefix(value.size());
      if (!take(quote)) throw InputError("the quote is never closed");
      return std::string(value);
    }
    return std::string(take_until(ends));
  }

  std::vector<std::string> take_list() {
    std::vector<std::string> values;
    for (skip_to_content(); !take(']'); skip_to_content()) {
      if (rest_.empty()) throw InputError("the list is never closed");
      values.push_back(take_value(",]\r\n"));
      take(',');
    }
    return values;
  }

  std::string_view text_;
  std::string_view rest_;
  std::size_t start_ = 0;
  bool has_begun_ = false;
};

}  // namespace

void read_config_file(const std::string& file, const std::function<void(const Setting&)>& apply) {
  const std::string text = read_config_text(file);
  ConfigScanner scanner(text);
  try {
    while (const std::optional<Setting> setting = scanner.next()) apply(*setting);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: {}", file, scanner.line(), error.what()));
  }
}

}  // namespace levelsmith::cli
