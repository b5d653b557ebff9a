// A level file: boards below their keys and titles, among prose. A contest file is one with a count.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/read/draft.hpp"

namespace levelsmith {
namespace {

/// The rows of a size line's board, when each is exactly as long as it says and they all end alike.
std::optional<BoardText> take_clean_rows(Size size, LineReader& lines) {
  if (std::min(size.rows, size.cols) < 1 || std::max(size.rows, size.cols) > max_board_side)
    return std::nullopt;
  const std::size_t rows = size.rows;
  const std::size_t cols = size.cols;
  const std::size_t stride = lines.ahead(cols + 2).ends_with("\r\n") ? cols + 2 : cols + 1;
  const std::string_view block = lines.ahead(rows * stride);
  if (block.size() < rows * stride) return std::nullopt;

  BoardText text{size, std::string(rows * cols, '\0')};
  for (std::size_t row = 0; row < rows; ++row) {
    const char* from = block.data() + row * stride;
    if (from[cols] != block[cols] || from[stride - 1] != '\n') return std::nullopt;
    std::memcpy(text.cells.data() + row * cols, from, cols);
  }
  lines.skip(block.size(), size.rows);
  const auto after = lines.peek();
  if (after && !after->text.empty() && !parse_size_line(after->text)) return std::nullopt;
  return text;
}

/// The next line that is no comment, if it could be a row.
std::string_view row_below(Input& input) {
  constexpr int most_comments = 20;
  const LineReader::Mark here = input.lines.mark();
  auto line = input.lines.next();
  for (int left = most_comments; left > 0 && line && input.syntax.is_comment(line->text); --left)
    line = input.lines.next();
  const bool is_last_row = line && line->text == tilde_fence && input.open_fence == 0 &&
                           input.lines.peek().value_or(Line{}).text.empty();
  input.lines.rewind(here);
  const bool could_be_row = is_last_row || (line && input.syntax.kind_of(line->text) == LineKind::other);
  return could_be_row ? input.syntax.without_comment(line->text) : "";
}

/// Whether a `tilde_fence`, just taken, is rather the first row of a board.
bool is_first_row(const Line& line, const Draft& draft, Input& input) {
  const int width = tilde_fence.size();
  if (std::ssize(input.lines.peek().value_or(Line{}).text) != width) return false;
  if (input.open_fence > 0) return input.open_fence == line.number - 1 || draft.promises_board;
  if (draft.size && draft.size->size.cols == width) {
    // As a fence, it would have all the announced rows below it, and then its closing line.
    const LineReader::Mark here = input.lines.mark();
    for (int row = 0; row < std::min(draft.size->size.rows, max_board_side); ++row) input.lines.next();
    const bool is_closed = input.lines.next().value_or(Line{}).text == tilde_fence;
    input.lines.rewind(here);
    return !is_closed;
  }
  return input.lines.ahead(sample_bytes).find(tilde_fence) == std::string_view::npos;
}

bool is_underline(std::string_view text) {
  return text.find_first_not_of('-') == std::string_view::npos ||
         text.find_first_not_of('=') == std::string_view::npos;
}

class LevelFileReader {
 public:
  explicit LevelFileReader(Input& input) : input_(input), lines_(input.lines) {}

  std::optional<Entry> operator()() {
    std::optional<Entry> entry = waiting_.empty() ? read_entry() : take_waiting();
    input_.is_level_file |= entry.has_value();
    return entry;
  }

 private:
  struct Contest {
    int announced = 0;
    int line = 0;
    Span span;
    int cases = 0;
    bool miscount_reported = false;
  };

  std::optional<Entry> read_entry() {
    Draft draft;
    while (true) {
      input_.syntax.expect(named_game(draft, input_));
      const LineReader::Mark before = lines_.mark();
      if (!draft.promises_board) {
        if (auto entry = read_clean_case()) return entry;
        lines_.rewind(before);
        input_.is_level_file |= !draft.title.empty();
        if (&format_ahead(input_) != &level_format()) return report_miscount();
      }
      const auto line = lines_.next();
      if (!line) return draft.promises_board ? finish_board(draft) : report_miscount();
      if (auto entry = take_line(*line, before, draft)) return entry;
    }
  }

  /// The quick way through a contest file; anything unusual is left to `take_line`.
  std::optional<Entry> read_clean_case() {
    if (!contest_ || input_.keeps_layout ||
        (contest_->cases == contest_->announced && !contest_->miscount_reported))
      return std::nullopt;
    const auto line = lines_.next();
    const auto size = line ? parse_size_line(line->text) : std::nullopt;
    auto text = size ? take_clean_rows(*size, lines_) : std::nullopt;
    if (!line || !text) return std::nullopt;
    auto entry =
        entry_of_clean_case({Format::contest, contest_->cases + 1, line->place()}, input_, std::move(*text));
    if (entry) ++contest_->cases;
    return entry;
  }

  /// Returns an entry once the line completes one.
  std::optional<Entry> take_line(const Line& line, LineReader::Mark before, Draft& draft) {
    const LineKind kind = input_.syntax.kind_of(line.text);
    if (kind == LineKind::blank) return std::nullopt;
    if (input_.syntax.is_named_games_row(line.text) && !is_count(line, draft)) return take_board(line, draft);
    if (kind == LineKind::fence) return take_fence(line, draft);
    if (auto entries = read_by_format(line, draft, input_)) {
      std::ranges::move(*entries, std::back_inserter(waiting_));
      return take_waiting();
    }
    if (kind == LineKind::size) return take_size(line, before, draft);
    if (kind == LineKind::key) {
      draft.add_key(line);
      draft.promises_board = true;
    }
    if (kind == LineKind::directive) draft.add_words(line, input_.syntax);
    if (kind != LineKind::other) return std::nullopt;
    if (line.text.find(R"("board":)") != std::string_view::npos)
      throw BadRecord("this looks like a part of a JSON record whose start is missing", line.number);
    if (is_count(line, draft)) return take_count(line, before, draft);
    return take_row_or_words(line, draft);
  }

  std::optional<Entry> take_waiting() {
    if (waiting_.empty()) return std::nullopt;
    Entry entry = std::move(waiting_.front());
    waiting_.pop_front();
    return entry;
  }

  std::optional<Entry> take_fence(const Line& line, Draft& draft) {
    if (line.text != tilde_fence) return std::nullopt;
    if (is_first_row(line, draft, input_)) return take_board(line, draft);
    input_.open_fence = input_.open_fence == 0 ? line.number : 0;
    return std::nullopt;
  }

  std::optional<Entry> take_size(const Line& line, LineReader::Mark before, Draft& draft) {
    const bool is_one_too_many =
        contest_ && contest_->cases == contest_->announced && !contest_->miscount_reported;
    if (draft.size || (is_one_too_many && !draft.promises_board)) {
      lines_.rewind(before);
      return draft.size ? finish_board(draft) : report_miscount(line.number);
    }
    draft.size = {parse_size_line(line.text).value_or(Size{}), line};
    draft.layout.size = line.span();
    draft.begin_at(line);
    draft.promises_board = true;
    return std::nullopt;
  }

  bool is_count(const Line& line, const Draft& draft) {
    if (draft.promises_board || !parse_count_line(line.text)) return false;
    const auto after = lines_.peek_past_blanks();
    return after ? parse_size_line(after->text).has_value()
                 : input_.first_unread_line == 1 && draft.title.empty();
  }

  std::optional<Entry> take_count(const Line& line, LineReader::Mark before, Draft& draft) {
    if (auto fault = report_miscount()) {
      lines_.rewind(before);
      return fault;
    }
    contest_ = Contest{parse_count_line(line.text).value_or(0), line.number, line.span()};
    input_.is_counted = true;
    draft = {};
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
        input_.file, "wrong-count",
        fmt::format("this line announces {}, but {}", counted(contest_->announced, "board"), found),
        contest_->line);
    fault.origin.format = Format::contest;
    fault.diagnostics.front().excerpt = std::to_string(contest_->announced);
    return fault;
  }

  std::optional<Entry> take_row_or_words(const Line& line, Draft& draft) {
    if (draft.last_words_line == line.number - 1 && is_underline(line.text)) return std::nullopt;
    if (gather_caption(line, draft, input_)) return std::nullopt;
    const bool fits_size = draft.size && draft.size->size.cols == count_characters(line.text) &&
                           !input_.syntax.is_comment(line.text);
    const bool expects_board = draft.promises_board || (line.number == 1 && !lines_.peek_past_blanks());
    if (fits_size || input_.syntax.begins_board(line.text, row_below(input_), expects_board))
      return take_board(line, draft);
    if (is_meant_as_key(line.text) || (!draft.keys.empty() && split_key(line.text))) {
      draft.add_key(line);
    } else {
      draft.add_words(line, input_.syntax);
    }
    return std::nullopt;
  }

  Entry take_board(const Line& first, Draft& draft) {
    gather_board(first, draft, input_);
    return finish_board(draft);
  }

  Entry finish_board(Draft& draft) {
    draft.layout.format = &level_format();
    if (contest_ && (draft.size || contest_->cases < contest_->announced)) {
      draft.format = Format::contest;
      draft.case_number = ++contest_->cases;
      draft.layout.format = &contest_format();
      draft.layout.heading = contest_->span;
    }
    return entry_of_rows(draft, input_);
  }

  Input& input_;
  LineReader& lines_;
  std::optional<Contest> contest_;
  /// From a line that holds several levels.
  std::deque<Entry> waiting_;
};

}  // namespace

EntrySource level_file_reader(Input& input) {
  return LevelFileReader(input);
}

std::optional<std::vector<Entry>> read_by_format(const Line& line, Draft& draft, Input& input) {
  const LineReader::Mark below = input.lines.mark();
  for (const FileFormat* format : input.syntax.formats) {
    draft.layout.format = format;
    if (auto entries = format->read(line, draft, input)) return entries;
    input.lines.rewind(below);
  }
  return std::nullopt;
}

}  // namespace levelsmith
