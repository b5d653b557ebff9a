// JSON: records one after another, in a list or in a pack, read one at a time; or a map of Tiled's.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/core/text.hpp"
#include "formats/records/record.hpp"
#include "formats/save/json_edit.hpp"
#include "formats/tiled/map.hpp"

namespace levelsmith {
namespace {

Fields parse_record(std::string_view text, int line) {
  try {
    return parsed_json(text);
  } catch (const InputError& error) {
    throw BadRecord(std::string("this JSON cannot be read: ") + error.what(), line);
  } catch (const Fields::exception& error) {
    // The library's own words for the place count from the record, not from the file.
    const std::string_view what = error.what();
    const auto* syntax = dynamic_cast<const Fields::parse_error*>(&error);
    const std::string_view before = trimmed_right(text.substr(0, syntax != nullptr ? syntax->byte : 0));
    throw BadRecord("this is not valid JSON: " + shortened(what.substr(what.find(" - ") + 3), 100),
                    line + static_cast<int>(std::ranges::count(before, '\n')));
  }
}

bool starts_like_json(std::string_view text) {
  for (const char optional : {',', '['}) {
    if (text = trimmed(text); text.starts_with(optional)) text.remove_prefix(1);
  }
  text = trimmed(text);
  return text.starts_with('{') && trimmed(text.substr(1)).starts_with('"');
}

/// 0 at the end of the file.
char take_byte(LineReader& lines) {
  const std::string_view bytes = lines.ahead(2);
  if (bytes.empty()) return '\0';
  lines.skip(1, bytes[0] == '\n' || (bytes[0] == '\r' && bytes != "\r\n") ? 1 : 0);
  return bytes[0] == '\0' ? '?' : bytes[0];
}

/// The parser cannot pause within a pack, so each object is cut out for it. This takes the rest of one, and
/// is true if it stopped instead at the start of a pack's list.
bool take_object(LineReader& lines, std::string& text) {
  bool in_string = false;
  bool is_first_line = true;
  std::string last_string;
  for (int depth = 1; depth > 0;) {
    const char c = take_byte(lines);
    if (c == '\0') break;
    text += c;
    if (c == '\n') {
      // A line of JSONL that was cut short must not swallow the lines below.
      if (std::exchange(is_first_line, false) && lines.ahead(1) == "{") break;
      in_string = false;
    } else if (c == '"') {
      in_string = !in_string;
      if (in_string) last_string.clear();
    } else if (in_string) {
      last_string += c;
      if (c == '\\') text += take_byte(lines);
    } else if (c == '[' && depth == 1 && last_string == "levels") {
      return true;
    } else if (c == '{' || c == '}') {
      depth += c == '{' ? 1 : -1;
    }
  }
  return false;
}

class JsonReader {
 public:
  explicit JsonReader(Input& input) : input_(input) {}

  std::optional<Entry> operator()() {
    while (!open_.empty() || json_format().opens(input_)) {
      if (auto entry = take_part()) return entry;
    }
    return std::nullopt;
  }

 private:
  /// An object, or a byte between two.
  std::optional<Entry> take_part() {
    LineReader& lines = input_.lines;
    // What leads up to the first bracket can be a character of several bytes, as a byte-order mark is.
    while (open_.empty() && lines.ahead(1) != "{" && lines.ahead(1) != "[") take_byte(lines);
    const int line = lines.mark().lines_before + 1;
    const std::size_t start = lines.offset();
    std::string text(1, take_byte(lines));
    if (text == "{") {
      ++place_in_pack_;
      if (!take_object(lines, text))
        return entry_of_object(parse_record(text, line), line, {start, lines.offset()});
      open_ = "{[";
      place_in_pack_ = 0;
    } else if (open_.empty()) {
      open_ = text;
    } else if (text == "]") {
      if (std::exchange(open_, {}) == "{[") {
        take_object(lines, text);
        parse_record(R"({"levels":[)" + text, line);
      }
    } else if (text != "," && !trimmed(text).empty()) {
      open_.clear();
      while (lines.next()) lines.forget();
      throw BadRecord("the list of levels is broken or cut short here, so no more of the file is read", line);
    }
    return std::nullopt;
  }

  Entry entry_of_object(Fields object, int line, Span span) {
    input_.syntax.expect(input_.forced_game);
    if (is_tiled_map(object))
      return entry_of_tiled_map(std::move(object),
                                {.start = {line, 1}, .layout = {.format = &tiled_format(), .whole = span}},
                                input_);
    Draft draft = draft_of_record(object, line, input_.syntax);
    draft.layout = {.format = &json_format(), .whole = span};
    Entry entry = entry_of_rows(draft, input_);
    if (open_ == "{[") entry.level.source = input_.file + '#' + std::to_string(place_in_pack_);
    return entry;
  }

  Input& input_;
  /// The brackets that are open around the records: none, a list's, or a pack's and its list's.
  std::string open_;
  int place_in_pack_ = 0;
};

struct JsonFormat final : FileFormat {
  JsonFormat() : FileFormat({"", "a JSON record", {".json", ".jsonl"}}) {}

  bool opens(Input& input) const override { return starts_like_json(input.lines.ahead(64)); }

  EntrySource reader(Input& input) const override { return JsonReader(input); }

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    const Span span = entry.layout->whole;
    text.replace(span,
                 patched_json(text[span], changed_record(Fields::parse(text[span]), entry.level, change)));
  }

  void append(const Entry* last, const Change& change, TextEdit& text) const override {
    if (last == nullptr) {
      if (!text.is_blank()) throw InputError("it has no record that a new one could follow");
      return text.add_paragraph(json_after({}, record_like({}, {}, change)) + '\n');
    }
    const Span span = last->layout->whole;
    const Fields record = record_like(Fields::parse(text[span]), last->level, change);
    const bool is_in_list = trimmed(text.all().substr(span.end)).starts_with(']');
    const bool is_spread = text.line_at(span.begin).end < span.end;
    const std::string lead = std::string("\n").append(text.indent_at(span.begin));
    text.insert(span.end, (is_in_list ? "," : "") + lead + json_after(is_spread ? lead : "", record));
  }
};

}  // namespace

const FileFormat& json_format() {
  static const JsonFormat format;
  return format;
}

}  // namespace levelsmith
