#pragma once

#include "cli/arguments/usage.hpp"
#include "cli/options/common.hpp"
#include "db/query.hpp"

namespace levelsmith::cli {

/// `--game`, `--band`, `--difficulty`, `--length`, `--branching`, `--size` and `--tag`.
void add_filter_options(Usage& usage, db::Filter& filter, Value<Band> band = band_value());

void add_status_option(Usage& usage, db::Filter& filter);

}  // namespace levelsmith::cli
