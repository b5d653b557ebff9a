#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "db/connection.hpp"
#include "engine/design/similarity/likeness.hpp"

namespace levelsmith::db {

/// The levels that have been rejected, as they were when it was made.
class RejectedLevels {
 public:
  explicit RejectedLevels(Connection& connection) { add_those_of(connection); }

  /// A level that is already marked as kept stays so.
  void add_those_of(Connection& connection);

  /// Whether the level is one of them, or a near twin that is not marked as kept.
  [[nodiscard]] bool rules_out(const RatedLevel& rated) const;

 private:
  struct Rejected {
    std::string id;
    const Game* game;
    Route route;
    Layout layout;
  };

  std::vector<Rejected> rejected_;
  std::unordered_set<std::string> kept_;
};

/// Whether the level may be offered to `store_level`: a stored one only gains a source.
bool may_store(Connection& connection, const RejectedLevels& rejected, const RatedLevel& rated);

}  // namespace levelsmith::db
