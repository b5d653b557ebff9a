#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/commands.hpp"
#include "cli/options/common.hpp"
#include "db/store.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {
namespace {

std::string marks_line(const Level& level, const db::Marks& marks) {
  std::vector<std::string> parts;
  if (marks.decision != db::Decision::none) parts.emplace_back(name_of(marks.decision));
  if (!level.name.empty()) parts.push_back(fmt::format("name: {}", level.name));
  if (!marks.labels.empty()) parts.push_back(fmt::format("labels: {}", fmt::join(marks.labels, ", ")));
  if (!level.text.empty()) parts.push_back(fmt::format("text: {}", level.text));
  if (!level.notes.empty()) parts.push_back(fmt::format("notes: {}", level.notes));
  return parts.empty() ? "no marks" : terminal_safe(fmt::to_string(fmt::join(parts, "; ")));
}

class MarkCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "An ID is the id, the start of the id, or the name of a stored level. A rejected level and its near "
        "twins never come back through generate, import, merge or pack. With no option, it shows the marks.");
    const Value<std::string> any_text{{"TEXT"}, [](std::string_view typed) { return std::string(typed); }};
    usage.list("ID", levels_, text("ID"), "The levels to mark").required();
    add_db_option(usage, file_);
    usage.flag("--reject", rejects_, "Hide the levels, and keep their near twins out");
    usage.flag("--keep", keeps_, "Have packs prefer the levels");
    usage.flag("--clear", change_.clears, "Undo --reject, --keep and --label");
    usage.option("--name", change_.name, any_text, "Name the level; '' takes its name away");
    usage.option("--note", change_.notes, any_text, "Set the levels' notes; '' takes them away");
    usage.option("--text", change_.text, any_text, "Set the words for the player; '' takes them away");
    usage.comma_list("--label", change_.labels, text("WORD"), "Add these labels");
    usage.comma_list("--unlabel", change_.removed_labels, text("WORD"), "Take these labels away");
    usage.example("mark 3fa9c2 77b01d --reject", "Never see these two again");
    usage.example("mark 9c04e1 --keep --name 'The Bridge' --label finale", "Keep, name and label a level");
  }

  ExitCode run(Usage& usage) override {
    if (rejects_ && keeps_) throw InputError("give --reject or --keep, not both");
    if (rejects_ || keeps_) change_.decision = rejects_ ? db::Decision::rejected : db::Decision::kept;
    const bool changes = change_.decision || change_.clears || change_.name || change_.notes ||
                         change_.text || usage.given("--label") || usage.given("--unlabel");
    db::Store store(file_, changes ? db::Access::write : db::Access::read, catalog);
    for (const std::string& id : changes ? store.mark(levels_, change_) : levels_) {
      const RatedLevel rated = store.get(id);
      print_line(
          fmt::format("{}  {}", terminal_safe(rated.id), marks_line(rated.level, store.marks_of(rated.id))));
    }
    return ExitCode::done;
  }

 private:
  std::vector<std::string> levels_;
  std::string file_;
  db::MarkChange change_;
  bool rejects_ = false;
  bool keeps_ = false;
};

}  // namespace

std::unique_ptr<Command> make_mark_command(Catalog& catalog) {
  return std::make_unique<MarkCommand>(catalog);
}

}  // namespace levelsmith::cli
