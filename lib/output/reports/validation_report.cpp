#include "output/reports/validation_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/write/diagnostic_text.hpp"
#include "formats/write/records.hpp"

namespace levelsmith {

namespace {

std::string level_label(const Level& level) {
  return level.name.empty() ? level.source : fmt::format("{} ({})", level.source, level.name);
}

std::string outcome_text(const Entry& entry, const Validation& validation) {
  const Answer& answer = validation.answer;
  if (validation.needs_no_win) return entry.is_file_fault ? "" : "an ending or a picture";
  if (answer.status == Status::over_budget) return "not known to be solvable";
  if (!has_win(answer.status)) return std::string(name_of(answer.status));
  std::string text = "solvable in " + (answer.status == Status::solved ? length_text(entry.level, answer)
                                                                       : bounds_text(answer));
  if (!answer.moves.empty())
    text += ": " + entry.level.game->notation().write_moves(entry.level.board, answer.moves);
  return text;
}

/// Its first word keeps a file's name from being taken for a command of a CI runner.
std::string outcome_line(const Entry& entry, const Validation& validation, bool passes, bool coloured) {
  if (entry.is_file_fault) return {};
  const std::string_view plain = passes ? "ok  " : "FAIL";
  return fmt::format("{} {}: {}\n",
                     coloured ? fmt::format("\x1b[1;{}m{}\x1b[0m", passes ? 32 : 31, plain) : plain,
                     terminal_safe(level_label(entry.level)), outcome_text(entry, validation));
}

std::string findings_text(const Entry& entry, const Validation& validation, bool coloured) {
  std::string text;
  for (const Diagnostic& finding : validation.findings)
    text += diagnostic_text(entry.origin.file, finding, coloured);
  return text;
}

std::string percent_escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", c);
    }
  }
  return escaped;
}

std::string github_annotations(const Entry& entry, const Validation& validation, bool passes) {
  std::string text;
  for (const Diagnostic& finding : validation.findings) {
    const std::string place =
        finding.line > 0 ? fmt::format(",line={},col={}", finding.line, finding.column) : "";
    const std::string message = terminal_safe(finding.message) + '\n' + excerpt_text(finding);
    const bool fails_level = !passes && !has_errors(validation.findings);
    text += fmt::format("::{} file={}{},title={}::{}\n",
                        name_of(fails_level ? Severity::error : finding.severity),
                        percent_escaped(terminal_safe(entry.origin.file), "%:,"), place, finding.code,
                        percent_escaped(trimmed_right(message), "%\n"));
  }
  return text;
}

/// GitHub's runner obeys `##[command]` anywhere in a line.
std::string without_runner_commands(std::string text) {
  for (auto at = text.find("##["); at != std::string::npos; at = text.find("##[", at))
    text.replace(at + 2, 1, "\\x5b");
  return text;
}

std::string xml_lines(std::string_view text) {
  std::string escaped;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    escaped += xml_escaped(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return escaped;
}

std::string junit_case(const Entry& entry, const Validation& validation, bool passes) {
  std::string text = fmt::format(R"(    <testcase name="{0}" classname="{1}" file="{1}" line="{2}">)",
                                 xml_escaped(level_label(entry.level)), xml_escaped(entry.origin.file),
                                 entry.origin.start.line);
  const std::string findings = xml_lines(findings_text(entry, validation, false));
  if (passes || validation.findings.empty()) {
    text +=
        fmt::format("<system-out>{}{}</system-out>", findings, xml_escaped(outcome_text(entry, validation)));
  } else {
    const Diagnostic& worst = *std::ranges::max_element(validation.findings, {}, &Diagnostic::severity);
    text += fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", worst.code,
                        xml_escaped(worst.message), findings);
  }
  return text + "</testcase>\n";
}

std::string verdict_line(const Entry& entry, const Validation& validation, bool passes) {
  Json record = answer_record(entry, validation.answer, validation.findings);
  record["passed"] = passes;
  return json_line(record);
}

}  // namespace

void Summary::add(const Entry& entry, const Validation& validation, const Checks& checks) {
  if (!entry.is_file_fault) ++(validation.passes(checks) ? passed : failed);
  if (entry.is_file_fault && !validation.passes(checks)) ++bad_files;
  for (const Diagnostic& finding : validation.findings)
    ++(finding.severity == Severity::error ? errors : warnings);
  unproved += validation.answer.status == Status::solvable ? 1 : 0;
  if (validation.answer.status == Status::over_budget && ++over_budget <= most_named)
    without_win.push_back(terminal_safe(level_label(entry.level)));
  idle_checks_skipped += validation.idle_check_skipped ? 1 : 0;
}

std::string Summary::text() const {
  std::string text = fmt::format("{}: {} passed, {} failed; {}, {}", counted(passed + failed, "level"),
                                 passed, failed, counted(errors, "error"), counted(warnings, "warning"));
  if (bad_files > 0) text += fmt::format("; {} with input", counted(bad_files, "problem"));
  if (unproved > 0) text += fmt::format("; {} won, but not proved shortest", unproved);
  if (over_budget > 0) text += fmt::format("; {} over budget", over_budget);
  if (idle_checks_skipped > 0)
    text += fmt::format("; {} too large to check for idle tiles", idle_checks_skipped);
  if (skipped_files > 0) text += fmt::format("; skipped {} without levels", counted(skipped_files, "file"));
  return text;
}

std::string Summary::advice() const {
  if (over_budget == 0 || passed + failed == 1) return {};
  std::string text =
      "Neither won nor proved unsolvable. Give each a solution, or more budget with --level:\n";
  for (const std::string& label : without_win) text += fmt::format("  {}\n", label);
  return over_budget > most_named ? text + fmt::format("  and {} more\n", over_budget - most_named) : text;
}

std::string level_report(const Entry& entry, const Validation& validation, const Checks& checks,
                         const ReportStyle& style) {
  const bool passes = validation.passes(checks);
  if (style.format == ReportFormat::junit) return junit_case(entry, validation, passes);
  if (style.quiet && validation.findings.empty()) return {};
  if (style.format == ReportFormat::jsonl) return verdict_line(entry, validation, passes);
  if (style.format == ReportFormat::github) {
    return without_runner_commands(
        github_annotations(entry, validation, passes) +
        (checks.show_solutions ? outcome_line(entry, validation, passes, false) : ""));
  }
  return findings_text(entry, validation, style.coloured) +
         outcome_line(entry, validation, passes, style.coloured);
}

std::string job_summary(std::string_view summary, std::string_view report, std::size_t room) {
  std::string text = fmt::format("\n### levelsmith validate\n\n{}\n\n", summary);
  // In an indented block nothing is markup, and no line can end the block.
  while (!report.empty()) {
    const std::string_view line = report.substr(0, report.find('\n'));
    if (text.size() + line.size() > room) return text + "\nThe rest does not fit here; the log has it.\n";
    text += fmt::format("    {}\n", line);
    report.remove_prefix(std::min(line.size() + 1, report.size()));
  }
  return text;
}

std::string junit_opening(const Summary& summary) {
  const std::size_t failures = summary.failed + summary.bad_files;
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite name="levelsmith validate" {0}>
)",
      fmt::format(R"(tests="{}" failures="{}" errors="0")", summary.passed + failures, failures));
}

std::string junit_closing() {
  return "  </testsuite>\n</testsuites>\n";
}

}  // namespace levelsmith
