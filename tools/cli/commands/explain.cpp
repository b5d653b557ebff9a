#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_lookup.hpp"
#include "cli/options/model.hpp"
#include "cli/options/output.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "formats/write/records.hpp"
#include "output/explanation/explained_level.hpp"

namespace levelsmith::cli {
namespace {

class ExplainCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Says where players go wrong, how often, and how long that can go unseen, with a heat map; and gives "
        "the likeliest win, "
        "with its key moves. A LEVEL is a PATH, or the id, the start of the id, or the name of a "
        "stored level.");
    usage.list("LEVEL", arguments_, path("LEVEL"), "What to explain; stdin if there is none");
    add_db_option(usage, lookup_.database, "Where to look up ids and names");
    lookup_.add_to(usage);
    usage.option("--out", output_, path(),
                 "Write a picture of one level's explanation to this .svg or .png file");
    add_format_option(usage, format_, {"text", "jsonl", "svg", "png"});
    model_.add_to(usage);
    threads_.add_to(usage);
    budget_.add_to(usage);
    usage.example("explain my.level", "Why a level has its difficulty");
    usage.example("explain 3fa9c2 --out why.svg", "The same as a picture, for a stored level");
  }

  ExitCode run(Usage& usage) override {
    if (output_ == "-") output_.reset();
    if (output_ && !usage.given("--format")) format_ = format_by_extension(*output_, {"svg", "png"});
    const bool is_picture = format_ == "svg" || format_ == "png";
    if (is_picture && !output_ && is_terminal(Stream::out))
      throw InputError("a picture needs a file; give --out");

    const Model model = model_.model();
    const Budget budget = budget_.budget();
    std::string written;
    ExitCode exit_code = ExitCode::done;
    std::size_t levels = 0;
    const std::size_t faulty = lookup_.for_each(arguments_, [&](const FoundLevel& found) {
      if (++levels > 1 && is_picture) throw InputError("a picture explains one level, but there are more");
      const Level& level = found.level;
      Explanation told;
      threads_.run([&] { told = explain(rater_, level, budget.started(), model); });
      const ExplainedLevel explained{level, found.title(), std::move(told)};
      if (explained.explanation.rating.answer.status == Status::over_budget) exit_code = ExitCode::failed;
      written += (levels > 1 && format_ == "text" ? "\n" : "") + bytes_of_explanation(explained);
      if (!output_ && !is_picture) print(std::exchange(written, {}));
    });
    if (output_ && levels > 0) {
      write_file_atomically(*output_, written);
    } else {
      print(written);
    }
    return faulty > 0 ? ExitCode::bad_input : exit_code;
  }

 private:
  [[nodiscard]] std::string bytes_of_explanation(const ExplainedLevel& explained) const {
    if (format_ == "jsonl") return json_line(explanation_json(explained));
    if (format_ == "svg") return svg_bytes(explanation_picture(explained));
    if (format_ == "png") return png_bytes(explanation_picture(explained));
    return explanation_text(explained, output_ ? 80 : terminal_columns(Stream::out),
                            !output_ && wants_colour(Stream::out));
  }

  std::vector<std::string> arguments_;
  LevelLookup lookup_{catalog};
  std::optional<std::string> output_;
  std::string format_;
  ModelOption model_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;
  Rater rater_;
};

}  // namespace

std::unique_ptr<Command> make_explain_command(Catalog& catalog) {
  return std::make_unique<ExplainCommand>(catalog);
}

}  // namespace levelsmith::cli
