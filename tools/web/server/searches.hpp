#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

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
      search->stop = std::ranges::count(unwanted_, sent) > 0;
      const auto other = newest_.lock();
      const bool is_late = other && other->sent > sent;
      if (other) (is_late ? search : other)->stop = true;
      if (!is_late) newest_ = search;
    }
    const std::lock_guard turn(running_);
    work(search->stop);
  }

  /// Also stops those of the requests `under_way` that have yet to arrive.
  void stop(std::vector<double> under_way = {}) {
    const std::lock_guard lock(mutex_);
    unwanted_ = std::move(under_way);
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
  std::vector<double> unwanted_;
};

}  // namespace levelsmith::web
