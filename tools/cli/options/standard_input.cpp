#include "cli/options/standard_input.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <system_error>
#include <utility>

#include "cli/terminal/interrupt.hpp"
#include "engine/core/error.hpp"

namespace levelsmith::cli {

namespace {

bool has_input_within(int milliseconds) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return ::poll(&input, 1, milliseconds) > 0;
}

}  // namespace

std::size_t read_some(int descriptor, std::span<char> buffer) {
  while (true) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR || was_interrupted()) throw InputError(std::generic_category().message(errno));
  }
}

bool PausingInput::is_time_to_pause() const {
  if (!is_json_lines_.value_or(false) || !unanswered_ || current_.first != 0) return false;
  // Any other line may be the start of a level in another format, whose rest is on its way.
  constexpr int patience_ms = 500;
  const bool is_record = unanswered_->first == '{' && unanswered_->last == '}';
  return !has_input_within(is_record ? 0 : patience_ms);
}

std::size_t PausingInput::read(std::span<char> buffer) {
  is_paused_ = is_time_to_pause();
  if (is_paused_) {
    unanswered_.reset();
    return 0;
  }
  // A signal does not end a wait in `read`, which is restarted.
  constexpr int glance_ms = 100;
  while (is_json_lines_.value_or(false) && !has_input_within(glance_ms)) {
    if (was_interrupted()) return 0;
  }
  const std::size_t count = read_some(STDIN_FILENO, buffer);
  for (const char byte : buffer.first(is_json_lines_.value_or(true) ? count : 0)) {
    if (byte == '\n' && current_.first != 0) {
      unanswered_ = std::exchange(current_, {});
      // Where a document is spread over lines, its first ends in one of these.
      const bool goes_on = std::string_view(",[{").find(unanswered_->last) != std::string_view::npos;
      is_json_lines_ = is_json_lines_.value_or(unanswered_->first == '{' && !goes_on);
    } else if (byte > ' ' && byte <= '~') {
      current_ = {current_.first != 0 ? current_.first : byte, byte};
    }
  }
  return count;
}

}  // namespace levelsmith::cli
