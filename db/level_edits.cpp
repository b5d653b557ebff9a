#include "db/level_rows.hpp"
#include "db/store.hpp"

namespace levelsmith::db {

void Store::replace(const RatedLevel& rated) {
  connection_->write([&] {
    // The mark also keeps the run that made the level from taking it back.
    mark({&rated.id, 1}, {.name = rated.level.name, .notes = rated.level.notes, .text = rated.level.text});
    store_design(*connection_, rated);
    store_rating(*connection_, rated);
  });
}

}  // namespace levelsmith::db
