#pragma once

#include "cli/arguments/usage.hpp"
#include "cli/options/common.hpp"
#include "db/query.hpp"

namespace levelsmith::cli {

/// The filters of `query`.
void add_filter_options(Usage& usage, db::Filter& filter, Value<Band> band = band_value());

void add_status_option(Usage& usage, db::Filter& filter);

}  // namespace levelsmith::cli
