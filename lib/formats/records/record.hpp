#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "formats/read/draft.hpp"
#include "formats/save/change.hpp"

// A level's fields, whether they come as JSON or as the cells of a table. What cannot be read throws
// `BadRecord`.
namespace levelsmith {

using Fields = nlohmann::json;

/// Adds the `level_keys` that the record has.
void add_level_fields(const Fields& record, Draft& draft);
/// With the board too. The record starts on that line.
Draft draft_of_record(const Fields& record, int line, const Syntax& syntax);

/// Gives a level, whose board comes in another form, the name, author, text, notes, required tags and par of
/// a record. Throws `InputError`.
void read_details(const Fields& record, Level& level);

/// The record with the change made, in the forms that it uses. A field that goes becomes `discarded`. `old`
/// is the level that it held.
Fields changed_record(Fields record, const Level& old, const Change& change);
/// A record for a new level, with those fields about its board that `model` has.
Fields record_like(const Fields& model, const Level& of_model, const Change& change);

}  // namespace levelsmith
