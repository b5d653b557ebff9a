#include "cli/terminal/spool.hpp"

#include <cerrno>
#include <system_error>

#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"

namespace levelsmith::cli {

namespace {

constexpr std::size_t spool_buffer_bytes = std::size_t{256} << 10;

void require_spooled(bool succeeded) {
  if (!succeeded)
    throw StorageError("cannot use a temporary file: " + std::generic_category().message(errno));
}

}  // namespace

void Spool::add(std::string_view text) {
  recent_ += text;
  if (recent_.size() < spool_buffer_bytes) return;
  if (!older_) older_.reset(std::tmpfile());
  require_spooled(older_ && std::fwrite(recent_.data(), 1, recent_.size(), older_.get()) == recent_.size());
  recent_.clear();
}

void Spool::print_all() {
  if (older_) {
    require_spooled(std::fseek(older_.get(), 0, SEEK_SET) == 0);
    std::string chunk(spool_buffer_bytes, '\0');
    while (std::feof(older_.get()) == 0) {
      const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), older_.get());
      require_spooled(std::ferror(older_.get()) == 0);
      print({chunk.data(), count});
    }
  }
  print(recent_);
}

}  // namespace levelsmith::cli
