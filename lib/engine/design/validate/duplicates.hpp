#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "engine/game/entry.hpp"

namespace levelsmith {

/// Remembers where each puzzle of a batch first stood, in about a hundred bytes.
class DuplicateFinder {
 public:
  /// A warning if an earlier entry had the same id.
  std::optional<Diagnostic> check(const Entry& entry, const std::string& id);

 private:
  struct First {
    std::string source;
    /// Of the board just as it lies.
    std::size_t exact_hash = 0;
  };
  std::unordered_map<std::uint64_t, First> firsts_;
};

}  // namespace levelsmith
