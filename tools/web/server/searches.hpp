#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

namespace levelsmith::web {

/// Runs one search of a kind at a time, which bounds the memory. A newer one stops the one before.
class SearchSlot {
 public:
  using Work = std::function<void(std::atomic<bool>& stop)>;

  /// `sent` is the page's clock, as requests may overtake each other. One that comes too late starts stopped.
  void run(double sent, const Work& work) {
    const auto search = std::make_shared<Search>(sent);
    {
      const std::lock_guard lock(mutex_);
      const auto other = newest_.lock();
      const bool is_late = other && other->sent > sent;
      if (other) (is_late ? search : other)->stop = true;
      if (!is_late) newest_ = search;
    }
    const std::lock_guard turn(running_);
    work(search->stop);
  }

  void stop() {
    const std::lock_guard lock(mutex_);
    if (const auto search = newest_.lock()) search->stop = true;
  }

 private:
  struct Search {
    explicit Search(double time) : sent(time) {}
    double sent;
    std::atomic<bool> stop = false;
  };

  std::mutex mutex_;
  std::mutex running_;
  std::weak_ptr<Search> newest_;
};

}  // namespace levelsmith::web
