#include "formats/read/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/file_format.hpp"
#include "formats/read/records.hpp"
#include "formats/read/tiled.hpp"
#include "formats/write/diagnostic_text.hpp"

namespace levelsmith {

namespace {

constexpr std::size_t sample_bytes = std::size_t{64} << 10;

bool is_binary(std::string_view sample) {
  return sample.find('\0') != std::string_view::npos;
}

/// Offers the line, just taken, to the games' own formats.
std::optional<std::vector<Entry>> read_by_format(const Line& line, Draft& draft, Input& input) {
  const LineReader::Mark below = input.lines.mark();
  for (const FileFormat* format : input.syntax.formats) {
    if (auto entries = format->read(line, draft, input)) return entries;
    input.lines.rewind(below);
  }
  return std::nullopt;
}

/// Whether the start of a file holds a link, a board or a `game:` line.
bool shows_a_level(std::string_view start_of_file, Games games) {
  Input input{LineReader(bytes_of(start_of_file)), Syntax(games)};
  std::string above;
  Draft draft;
  while (const auto line = input.lines.next()) {
    if (const auto entries = read_by_format(*line, draft, input); entries && !entries->empty()) return true;
    const auto pair = split_key(line->text);
    if (pair && pair->key == "game" && game_named(games, pair->value) != nullptr) return true;
    if (pair && pair->key == "par" && whole_number(pair->value)) return true;
    const std::string row = spaced_row(line->text).value_or(SpacedRow{std::string(line->text)}).tiles;
    if (input.syntax.is_unmistakable_row(row, above)) return true;
    above = row;
  }
  return false;
}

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

}  // namespace

class LevelReader::Parser {
 public:
  Parser(ByteSource source, std::string file, Games games, const Game* game)
      : input_{LineReader(std::move(source)), Syntax(games), std::move(file), game} {}

  bool is_plainly_not_levels() {
    try {
      const std::string_view sample = lines_.ahead(sample_bytes);
      if (!is_binary(sample)) return !shows_a_level(sample, input_.syntax.games);
      // A board saved as UTF-16 deserves its error.
      std::string narrowed(sample);
      std::erase_if(narrowed, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0xfe; });
      return !(sample.starts_with("\xff\xfe") || sample.starts_with("\xfe\xff")) ||
             !shows_a_level(narrowed, input_.syntax.games);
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
      // After a pause, the stream may simply end.
      const bool has_text = is_first && !trimmed(lines_.ahead(sample_bytes)).empty();
      if (auto entry = read_entry()) return entry;
      ended_ = true;
      if (is_first && !contest_ && (first_unread_line_ == 1 || has_text))
        return last_fault("no-level", "no board or link was found", first_unread_line_);
      return std::nullopt;
    } catch (const BadRecord& error) {
      return file_fault(input_.file, "unreadable-input", error.what(), error.line());
    } catch (const LevelTooLong& error) {
      return last_fault("too-large", error.what(), first_unread_line_);
    } catch (const InputError& error) {
      return last_fault("unreadable-input", error.what(), 0);
    }
  }

  void resume() {
    lines_.resume();
    started_ = ended_ = false;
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
    return file_fault(input_.file, code, std::move(message), line);
  }

  std::optional<Entry> read_entry() {
    if (!waiting_.empty()) return take_waiting();
    lines_.forget();
    first_unread_line_ = lines_.mark().lines_before + 1;
    Draft draft;
    while (true) {
      if (!draft.promises_board) {
        const LineReader::Mark start = lines_.mark();
        if (auto entry = read_clean_case()) return entry;
        lines_.rewind(start);
        if (auto entry = records_.next(input_)) return entry;
      }
      const LineReader::Mark before = lines_.mark();
      const auto line = lines_.next();
      if (!line) return draft.promises_board ? finish_board(draft) : report_miscount();
      if (auto entry = take_line(*line, before, draft)) return entry;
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
        entry_of_clean_case({Format::contest, contest_->cases + 1, line->place()}, input_, std::move(*text));
    if (entry) ++contest_->cases;
    return entry;
  }

  /// Returns an entry once the line completes one.
  std::optional<Entry> take_line(const Line& line, LineReader::Mark before, Draft& draft) {
    const LineKind kind = input_.syntax.kind_of(line.text);
    if (kind == LineKind::blank) return std::nullopt;
    if (kind == LineKind::fence) return take_fence(line, draft);
    if (auto map = read_tmx(line, input_)) return map;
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
    if (!draft.promises_board && records_.take_heading(line.whole())) return std::nullopt;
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
    draft.begin_at(line);
    draft.promises_board = true;
    return std::nullopt;
  }

  bool is_count(const Line& line, const Draft& draft) {
    if (draft.promises_board || !parse_count_line(line.text)) return false;
    const auto after = lines_.peek_past_blanks();
    return after ? parse_size_line(after->text).has_value() : first_unread_line_ == 1 && draft.title.empty();
  }

  std::optional<Entry> take_count(const Line& line, LineReader::Mark before, Draft& draft) {
    if (auto fault = report_miscount()) {
      lines_.rewind(before);
      return fault;
    }
    contest_ = Contest{parse_count_line(line.text).value_or(0), line.number};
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
    if (contest_ && (draft.size || contest_->cases < contest_->announced)) {
      draft.format = Format::contest;
      draft.case_number = ++contest_->cases;
    }
    return entry_of_rows(draft, input_);
  }

  Input input_;
  LineReader& lines_ = input_.lines;
  RecordReader records_;
  std::optional<Contest> contest_;
  /// From a format that read several levels at once.
  std::deque<Entry> waiting_;
  int first_unread_line_ = 1;
  bool started_ = false;
  bool ended_ = false;
};

LevelReader::LevelReader(ByteSource source, std::string file, Games games, const Game* game)
    : parser_(std::make_unique<Parser>(std::move(source), std::move(file), games, game)) {}
LevelReader::LevelReader(LevelReader&& other) noexcept = default;
LevelReader& LevelReader::operator=(LevelReader&& other) noexcept = default;
LevelReader::~LevelReader() = default;

bool LevelReader::is_plainly_not_levels() {
  return parser_->is_plainly_not_levels();
}

std::optional<Entry> LevelReader::next() {
  return parser_->next();
}

void LevelReader::resume() {
  parser_->resume();
}

ByteSource bytes_of(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

Level only_level(std::vector<Entry> entries) {
  for (const Entry& entry : entries) {
    if (entry.playable) continue;
    std::string findings;
    for (const Diagnostic& diagnostic : entry.diagnostics)
      findings += diagnostic_text(entry.origin.file, diagnostic);
    throw InputError(std::string(trimmed(findings)));
  }
  if (entries.size() != 1)
    throw InputError(fmt::format("expected one level, but the text has {}", entries.size()));
  return std::move(entries.front().level);
}

bool is_link(std::string_view text, Games games) {
  return Syntax(games).kind_of(trimmed(text)) == LineKind::link;
}

}  // namespace levelsmith
