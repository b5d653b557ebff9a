#include "formats/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/draft.hpp"
#include "formats/gathering.hpp"
#include "formats/keys.hpp"
#include "formats/line_kind.hpp"
#include "formats/preamble.hpp"
#include "formats/records.hpp"
#include "formats/solver_file.hpp"
#include "formats/spacing.hpp"
#include "formats/title.hpp"

namespace levelsmith {

namespace {

constexpr std::size_t sample_bytes = std::size_t{64} << 10;

bool is_binary(std::string_view sample) {
  return sample.find('\0') != std::string_view::npos;
}

}  // namespace

class LevelReader::Parser {
 public:
  Parser(ByteSource source, std::string file, const Game* game)
      : lines_(std::move(source)), maker_(std::move(file), game) {}

  bool is_plainly_not_levels() {
    try {
      const std::string_view sample = lines_.ahead(sample_bytes);
      if (!is_binary(sample)) return !shows_a_level(sample);
      // A board saved as UTF-16 deserves its error.
      std::string narrowed(sample);
      std::erase_if(narrowed, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0xfe; });
      return !(sample.starts_with("\xff\xfe") || sample.starts_with("\xfe\xff")) || !shows_a_level(narrowed);
    } catch (const InputError&) {
      return false;
    }
  }

  std::optional<Entry> next() {
    if (ended_) return std::nullopt;
    try {
      const bool is_first = !std::exchange(started_, true);
      if (is_first && is_binary(lines_.ahead(sample_bytes))) {
        return last_fault("not-text", "this is not UTF-8 text; if it is a level, save it as UTF-8", 1);
      }
      if (auto entry = read_entry()) return entry;
      ended_ = true;
      if (is_first && !contest_) return last_fault("no-level", "no board or link was found", 1);
      return std::nullopt;
    } catch (const BadRecord& error) {
      return file_fault(maker_.file(), "unreadable-input", error.what(), error.line());
    } catch (const LevelTooLong& error) {
      return last_fault("too-large", error.what(), first_unread_line_);
    } catch (const InputError& error) {
      return last_fault("unreadable-input", error.what(), 0);
    }
  }

 private:
  struct Contest {
    int announced = 0;
    int line = 0;
    int cases = 0;
    bool miscount_reported = false;
  };

  Entry last_fault(std::string_view code, std::string message, int line) {
    ended_ = true;
    return file_fault(maker_.file(), code, std::move(message), line);
  }

  std::optional<Entry> read_entry() {
    if (rest_of_line_) {
      const auto [line, column] = *std::exchange(rest_of_line_, std::nullopt);
      return read_link(line, column, {});
    }
    lines_.forget();
    first_unread_line_ = lines_.mark().lines_before + 1;
    Preamble above;
    while (true) {
      if (!above.promises_board) {
        const LineReader::Mark start = lines_.mark();
        if (auto entry = read_clean_case()) return entry;
        lines_.rewind(start);
        if (auto draft = records_.next(lines_)) return maker_.from_rows(std::move(*draft));
      }
      const LineReader::Mark before = lines_.mark();
      const auto line = lines_.next();
      if (!line) return above.promises_board ? finish_board(above.draft) : report_miscount();
      if (auto entry = take_line(*line, before, above)) return entry;
    }
  }

  /// The quick way through a contest file; anything unusual is left to `take_line`.
  std::optional<Entry> read_clean_case() {
    if (!contest_ || (contest_->cases == contest_->announced && !contest_->miscount_reported))
      return std::nullopt;
    const auto line = lines_.next();
    const auto size = line ? parse_size_line(line->text) : std::nullopt;
    auto text = size ? take_clean_rows(*size, lines_) : std::nullopt;
    if (!line || !text) return std::nullopt;
    auto entry =
        maker_.from_clean_case({Format::contest, contest_->cases + 1, line->place()}, std::move(*text));
    if (entry) ++contest_->cases;
    return entry;
  }

  /// Returns an entry once the line completes one.
  std::optional<Entry> take_line(const Line& line, LineReader::Mark before, Preamble& above) {
    switch (kind_of_line(line.text)) {
      case LineKind::blank:
      case LineKind::fence:
        return std::nullopt;
      case LineKind::key:
        above.add_key(line);
        above.promises_board = true;
        return std::nullopt;
      case LineKind::link:
        return read_link(line, line.place().column, std::move(above.draft));
      case LineKind::size:
        return take_size(line, before, above);
      case LineKind::directive:
        return take_directive(line, above);
      case LineKind::other:
        break;
    }
    if (line.text.find(R"("board":)") != std::string_view::npos)
      throw BadRecord("this looks like a part of a JSON record whose start is missing", line.number);
    if (!above.promises_board && records_.take_heading(line.whole())) return std::nullopt;
    if (is_count(line, above)) return take_count(line, before, above);
    return take_row_or_words(line, above);
  }

  std::optional<Entry> take_size(const Line& line, LineReader::Mark before, Preamble& above) {
    const bool is_one_too_many =
        contest_ && contest_->cases == contest_->announced && !contest_->miscount_reported;
    if (above.draft.size || (is_one_too_many && !above.promises_board)) {
      lines_.rewind(before);
      return above.draft.size ? finish_board(above.draft) : report_miscount(line.number);
    }
    above.draft.size = {parse_size_line(line.text).value_or(Size{}), line};
    above.begin_at(line);
    above.promises_board = true;
    return std::nullopt;
  }

  bool is_count(const Line& line, const Preamble& above) {
    if (above.promises_board || !parse_count_line(line.text)) return false;
    const auto after = lines_.peek_past_blanks();
    return after ? parse_size_line(after->text).has_value()
                 : first_unread_line_ == 1 && above.draft.title.empty();
  }

  std::optional<Entry> take_count(const Line& line, LineReader::Mark before, Preamble& above) {
    if (auto fault = report_miscount()) {
      lines_.rewind(before);
      return fault;
    }
    contest_ = Contest{parse_count_line(line.text).value_or(0), line.number};
    above = {};
    return std::nullopt;
  }

  /// `surplus_line` is where a board stands that the count leaves out.
  std::optional<Entry> report_miscount(int surplus_line = 0) {
    if (!contest_ || contest_->miscount_reported) return std::nullopt;
    if (surplus_line == 0 && contest_->cases == contest_->announced) return std::nullopt;
    contest_->miscount_reported = true;
    const std::string found = surplus_line > 0 ? fmt::format("another starts on line {}", surplus_line)
                                               : fmt::format("the file has {}", contest_->cases);
    Entry fault = file_fault(
        maker_.file(), "wrong-count",
        fmt::format("this line announces {}, but {}", counted(contest_->announced, "board"), found),
        contest_->line);
    fault.origin.format = Format::contest;
    fault.diagnostics.front().excerpt = std::to_string(contest_->announced);
    return fault;
  }

  std::optional<Entry> take_directive(const Line& line, Preamble& above) {
    const auto pair = split_key(line.text);
    if (!pair || pair->key != "level") {
      above.has_solver_directive = true;
      skip_solver_decoration(line.text, lines_);
      return std::nullopt;
    }
    if (!above.has_solver_directive && !solver_board_follows(lines_)) {
      above.add_words(line);
      return std::nullopt;
    }
    Draft& draft = above.draft;
    draft.format = Format::snakebirdsolver;
    draft.start = line.place();
    draft.title = pair->value;
    gather_solver_rows(line, lines_, draft);
    gather_keys_below(lines_, draft);
    return maker_.from_solver_rows(draft);
  }

  std::optional<Entry> take_row_or_words(const Line& line, Preamble& above) {
    if (above.last_words_line == line.number - 1 && is_underline(line.text)) return std::nullopt;
    Draft& draft = above.draft;
    if (gather_caption(lines_, draft)) {
      draft.title = line.text;
      draft.start = line.place();
      return std::nullopt;
    }
    const bool fits_size =
        draft.size && draft.size->size.cols == count_characters(line.text) && !is_comment(line.text);
    const bool expects_board = above.promises_board || (line.number == 1 && !lines_.peek_past_blanks());
    if (fits_size || begins_board(line.text, row_below(lines_), expects_board)) {
      above.begin_at(line);
      draft.rows.push_back({without_comment(line.text), line.indent, line.number});
      gather_rows(lines_, draft);
      gather_keys_below(lines_, draft);
      return finish_board(draft);
    }
    if (is_meant_as_key(line.text) || (!draft.keys.empty() && split_key(line.text))) {
      above.add_key(line);
    } else {
      above.add_words(line);
    }
    return std::nullopt;
  }

  Entry finish_board(Draft& draft) {
    if (contest_ && (draft.size || contest_->cases < contest_->announced)) {
      draft.format = Format::contest;
      draft.case_number = ++contest_->cases;
    }
    return maker_.from_rows(std::move(draft));
  }

  /// `column` is that of the line's text, which may be what follows an earlier link.
  std::optional<Entry> read_link(const Line& line, int column, Draft draft) {
    const auto link = find_link(line.text);
    if (!link) return std::nullopt;
    const auto before = [&](const char* part) { return line.text.substr(0, part - line.text.data()); };
    const auto column_of = [&](const char* part) { return column + count_characters(before(part)); };
    draft.format = link->format;
    draft.start = {line.number, column_of(link->whole.data())};
    if (const auto title = title_of(trimmed(before(link->whole.data()))); !title.empty()) draft.title = title;

    std::string_view rest = line.text.substr(before(link->whole.data()).size() + link->whole.size());
    const std::string content = rest.empty() ? gather_link(*link, lines_) : std::string(link->content);
    rest = trimmed(rest.substr(std::min(rest.find_first_not_of(")>\"'`.,;|"), rest.size())));
    if (find_link(rest)) {
      rest_of_line_ = {Line{rest, {}, line.number}, column_of(rest.data())};
    } else {
      gather_keys_below(lines_, draft);
    }
    return maker_.from_link(draft, content, {line.number, column_of(link->content.data())});
  }

  LineReader lines_;
  EntryMaker maker_;
  RecordReader records_;
  std::optional<Contest> contest_;
  /// Of a line with several links, with its column.
  std::optional<std::pair<Line, int>> rest_of_line_;
  int first_unread_line_ = 1;
  bool started_ = false;
  bool ended_ = false;
};

LevelReader::LevelReader(ByteSource source, std::string file, const Game* game)
    : parser_(std::make_unique<Parser>(std::move(source), std::move(file), game)) {}
LevelReader::LevelReader(LevelReader&& other) noexcept = default;
LevelReader& LevelReader::operator=(LevelReader&& other) noexcept = default;
LevelReader::~LevelReader() = default;

bool LevelReader::is_plainly_not_levels() {
  return parser_->is_plainly_not_levels();
}

std::optional<Entry> LevelReader::next() {
  return parser_->next();
}

}  // namespace levelsmith
