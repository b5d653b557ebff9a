#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/core/error.hpp"
#include "formats/file_format.hpp"

namespace levelsmith::snakebird {

/// The files of apocalyptech/snakebirdsolver.
const FileFormat& solver_format();

struct LinkError : InputError {
  LinkError(std::string_view its_code, const std::string& message, std::size_t at)
      : InputError(message), code(its_code), offset(at) {}

  std::string_view code;
  /// In the text that was being read.
  std::size_t offset;
};

/// `*`, one of these and a character stand for a run, of `shortest_run` plus the place in this list.
inline constexpr std::string_view run_counts =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
inline constexpr std::size_t shortest_run = 4;

/// Hands out a link's characters; those of a compressed one with the runs expanded and the blanks left out.
/// Whatever fails throws `LinkError`.
class LinkScanner {
 public:
  LinkScanner(std::string_view text, bool is_compressed) : text_(text), is_compressed_(is_compressed) {
    load();
  }

  [[nodiscard]] bool at_end() const { return left_ == 0; }
  /// 0 at the end.
  [[nodiscard]] char peek() const { return at_end() ? '\0' : current_; }

  void advance();
  bool take(std::string_view wanted);
  void expect(std::string_view wanted);
  int number(std::string_view meaning);
  /// Fails here for a size that no board has.
  [[nodiscard]] Board empty_board(Size size) const;

  [[noreturn]] void fail(const std::string& message, std::string_view code = "bad-link") const {
    throw LinkError(code, message, offset_);
  }
  [[noreturn]] void fail_expecting(std::string_view wanted) const;

 private:
  void load();

  std::string_view text_;
  bool is_compressed_;
  /// Where the current run starts, and the next.
  std::size_t offset_ = 0;
  std::size_t next_ = 0;
  char current_ = 0;
  std::size_t left_ = 0;
};

inline constexpr std::string_view current_tag = "HyRr4JK1";
/// In its maps, fruit is a tile.
inline constexpr std::string_view old_tag = "3tFRIoTU";

// These boards have yet to be inspected.
Board read_anhinga_level(std::string_view link);
Board read_snakefall_level(std::string_view link);
/// Without the moves that are blocked on the board, which Snakefall passes over.
Moves read_snakefall_replay(std::string_view link, const Board& board);

// These throw `InputError` for a board that the link cannot hold.
std::string anhinga_level(const Board& board);
std::string snakefall_level(const Board& board);
/// With its `#replay=`; empty for a level without a given solution.
std::string snakefall_replay(const Level& level);
/// With a replay if the level has a given solution. The board must have no water.
std::string snakefall_link(const Level& level);

}  // namespace levelsmith::snakebird
