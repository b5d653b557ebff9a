#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/design/validate/validation.hpp"

namespace levelsmith {

enum class ReportFormat : std::uint8_t { text, jsonl, junit, github };

struct ReportStyle {
  ReportFormat format = ReportFormat::text;
  bool coloured = false;
  /// Leaves out the levels that have no finding.
  bool quiet = false;
};

struct Summary {
  static constexpr std::size_t most_named = 30;

  std::size_t passed = 0;
  std::size_t failed = 0;
  /// Faults of whole files, which are no levels.
  std::size_t bad_files = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  /// Levels with a win that is not proved shortest.
  std::size_t unproved = 0;
  std::size_t over_budget = 0;
  /// The first of those.
  std::vector<std::string> without_win;
  std::size_t idle_checks_skipped = 0;
  std::size_t skipped_files = 0;

  void add(const Entry& entry, const Validation& validation, const Checks& checks);
  [[nodiscard]] std::string text() const;
  /// Whole lines that name the levels which a search left open; empty if there are none, or only one level.
  [[nodiscard]] std::string advice() const;
};

/// One level's part of the report, in whole lines.
std::string level_report(const Entry& entry, const Validation& validation, const Checks& checks,
                         const ReportStyle& style);

/// Markdown for a GitHub job's summary page, with as much of a text report as fits in about `room` bytes.
std::string job_summary(std::string_view summary, std::string_view report, std::size_t room);

/// What stands before and after the levels of a JUnit report.
std::string junit_opening(const Summary& summary);
std::string junit_closing();

}  // namespace levelsmith
