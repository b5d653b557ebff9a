#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace levelsmith::test {

using Record = nlohmann::json;

/// The JSON records that a command prints for this input.
inline std::vector<Record> records_of(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.end(), {"--format", "jsonl"});
  std::vector<Record> records;
  for (const std::string& line : lines_of(run_levelsmith(std::move(arguments), {.input = input}).out)) {
    records.push_back(Record::parse(line));
  }
  return records;
}

inline std::string rows_of(const Record& record) {
  std::string rows;
  for (const Record& row : record["board"]) rows += row.get<std::string>() + '\n';
  return rows;
}

}  // namespace levelsmith::test
