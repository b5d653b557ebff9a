#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/manual/manual.hpp"

namespace levelsmith::cli {
namespace {

std::string roff_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '.' && (escaped.empty() || escaped.back() == '\n')) escaped += "\\&";
    switch (c) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '`':
        escaped += "\\(ga";
        break;
      default:
        escaped += c;
    }
  }
  return escaped;
}

std::string option_label(const Option& option) {
  if (option.is_positional()) return option.name + (option.kind == Option::Kind::list ? "..." : "");
  return option.kind == Option::Kind::flag ? option.name : option.name + ' ' + option.hint.placeholder;
}

std::string man_section(const CommandEntry& entry) {
  Catalog catalog = starting_catalog();
  const DescribedCommand described(entry, catalog);
  const Usage& usage = described.usage;
  std::string text = fmt::format(".SS levelsmith {}\n{}.\n", entry.name, roff_text(entry.summary));
  if (!usage.details().empty()) text += fmt::format(".PP\n{}\n", roff_text(usage.details()));
  for (const Option& option : usage.options()) {
    text += fmt::format(".TP\n.B {}\n{}\n", roff_text(option_label(option)), roff_text(option.full_help()));
  }
  for (const Example& example : usage.examples()) {
    text += fmt::format(".PP\n{}:\n.IP\nlevelsmith {}\n", roff_text(example.purpose),
                        roff_text(example.arguments));
  }
  return text;
}

}  // namespace

std::string man_page(std::span<const CommandEntry> commands, std::string_view version) {
  std::string text = fmt::format(R"(.TH LEVELSMITH 1 "" "levelsmith {}"
.nh
.ad l
.SH NAME
levelsmith \- {}
.SH SYNOPSIS
.B levelsmith
COMMAND [OPTIONS]
.SH DESCRIPTION
Results go to stdout. Progress goes to stderr, and only on a terminal.
{}
.SH COMMANDS
)",
                                 version, program_summary, roff_text(conventions_text));
  for (const CommandEntry& entry : commands) text += man_section(entry);
  return text + fmt::format(R"(.SH EXIT STATUS
{}
.SH ENVIRONMENT
.TP
.B NO_COLOR
Unless it is empty, nothing is coloured.
.SH SEE ALSO
The full manual is installed in share/doc/levelsmith.
)",
                            roff_text(exit_status_text));
}

}  // namespace levelsmith::cli
