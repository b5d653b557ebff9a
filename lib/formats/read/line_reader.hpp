#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/error.hpp"
#include "formats/layout.hpp"
#include "formats/read/reader.hpp"

namespace levelsmith {

/// The most text that one level may take, with whatever stands between it and the level before.
inline constexpr std::size_t max_level_bytes = std::size_t{16} << 20;

/// How far ahead a reader looks in order to tell what a text is.
inline constexpr std::size_t sample_bytes = std::size_t{64} << 10;

class LevelTooLong : public InputError {
 public:
  using InputError::InputError;
};

/// A record or document that cannot be read. The reader can go on after it.
class BadRecord : public InputError {
 public:
  BadRecord(const std::string& message, int line) : InputError(message), line_(line) {}
  [[nodiscard]] int line() const { return line_; }

 private:
  int line_;
};

struct Line {
  /// Without its indentation and trailing blanks.
  std::string_view text;
  std::string_view indent;
  int number = 0;
  /// Of `text`, in the bytes of the file.
  std::size_t offset = 0;

  /// With its indentation.
  [[nodiscard]] std::string_view whole() const { return {indent.data(), indent.size() + text.size()}; }
  /// Of a part of `text`.
  [[nodiscard]] Place place_of(std::string_view part) const;
  [[nodiscard]] Place place() const { return place_of(text); }
  [[nodiscard]] Span span_of(std::string_view part) const;
  [[nodiscard]] Span span() const { return span_of(text); }
};

/// Cuts a stream into lines without copying them. Lines and marks stay valid until `forget`.
class LineReader {
 public:
  struct Mark {
    std::size_t offset = 0;
    int lines_before = 0;
  };

  explicit LineReader(ByteSource source);

  std::optional<Line> next();
  std::optional<Line> peek();
  /// The next line that is not blank.
  std::optional<Line> next_past_blanks();
  std::optional<Line> peek_past_blanks();

  /// The next bytes: as many as asked for, unless the stream ends.
  std::string_view ahead(std::size_t bytes);
  void skip(std::size_t bytes, int lines);

  [[nodiscard]] Mark mark() const { return position_; }
  /// In the bytes of the file.
  [[nodiscard]] std::size_t offset() const { return forgotten_ + position_.offset; }
  void rewind(Mark mark) { position_ = mark; }
  /// Lets go of all that has been read.
  void forget();
  /// Asks the source again, though it has ended.
  void resume() { ended_ = false; }

 private:
  // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would spend time clearing it.
  using Buffer = std::unique_ptr<char[]>;

  [[nodiscard]] std::string_view unread() const;
  bool read_more();

  ByteSource source_;
  Buffer buffer_;
  /// Outgrown buffers that lines may still point into.
  std::vector<Buffer> retired_;
  std::size_t capacity_ = 0;
  /// The bytes since `forget` are those from `begin_` to `end_`. Marks count from `begin_`.
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t forgotten_ = 0;
  Mark position_;
  bool ended_ = false;
};

}  // namespace levelsmith
