#include "db/steady_writer.hpp"

#include <chrono>

namespace levelsmith::db {

SteadyWriter::SteadyWriter(Write write)
    : write_(std::move(write)), thread_([this](const std::stop_token& stop) { write_on_time(stop); }) {}

void SteadyWriter::add(RatedLevel level) {
  constexpr std::size_t most_cells = 1 << 20;
  const std::scoped_lock lock(mutex_);
  pending_cells_ += level.level.board.tiles.size();
  pending_.push_back(std::move(level));
  if (pending_cells_ >= most_cells) write_pending();
  if (error_) std::rethrow_exception(error_);
}

void SteadyWriter::flush() {
  const std::scoped_lock lock(mutex_);
  write_pending();
  if (error_) std::rethrow_exception(error_);
}

void SteadyWriter::write_on_time(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (
      !timer_.wait_for(lock, stop, std::chrono::milliseconds(500), [&] { return stop.stop_requested(); })) {
    write_pending();
  }
}

void SteadyWriter::write_pending() {
  if (pending_.empty() || error_) return;
  try {
    write_(pending_);
  } catch (...) {
    error_ = std::current_exception();
  }
  pending_.clear();
  pending_cells_ = 0;
}

}  // namespace levelsmith::db
