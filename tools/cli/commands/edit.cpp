#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/level_lookup.hpp"
#include "cli/options/model.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "engine/core/error.hpp"
#include "web/server/server.hpp"

namespace levelsmith::cli {
namespace {

void open_in_browser(std::string address) {
  std::string program = "xdg-open";
  const std::array<char*, 3> arguments{program.data(), address.data(), nullptr};
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  // In a session of its own, the browser is beyond Ctrl-C and the closing of the terminal.
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  if (posix_spawnp(nullptr, program.c_str(), &actions, &attributes, arguments.data(), environ) != 0)
    note("No browser could be started; open the address in one.");
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

class EditCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Serves one page to this machine alone, prints its address and opens it. There you draw a level "
        "while the solver answers, ask for edits, browse the database and arrange packs. A LEVEL is a file, "
        "which need not exist yet, a link, or the id or name of a stored level. Ctrl-C ends it.");
    usage.option("LEVEL", argument_, path("LEVEL"), "What to start from; by default, nothing");
    add_db_option(usage, workbench_.database, "The database to browse and add to");
    add_game_option(usage, catalog, workbench_.game);
    add_level_option(usage, places_);
    usage.option("--port", port_, count(0, 65'535), "The port to listen on; 0 takes a free one")
        .shown_default("a free one, the same each time for the same file");
    usage.flag("--no-open", stays_closed_, "Only print the address");
    model_.add_to(usage);
    threads_.add_to(usage);
    budget_.add_to(usage);
    usage.example("edit my.level", "Draw a level, and save it in that file");
    usage.example("edit my.txt --level 3", "Change a level of a PuzzleScript game");
    usage.example("edit --db levels.db", "Browse a database, and arrange its packs");
  }

  ExitCode run(Usage& usage) override {
    if (argument_) open(*argument_);
    workbench_.start_place = places_.low.value_or(0);
    workbench_.budget = budget_.budget();
    workbench_.model = model_.model_for(workbench_.database);
    // A core is left for the browser.
    workbench_.threads = std::max(1, threads_.count() - (usage.given("--threads") ? 0 : 1));
    web::serve(workbench_, port_, catch_interrupts(), [this](web::Guard& guard) {
      print_line(guard.address());
      flush_output();
      note("The workbench runs until you press Ctrl-C.");
      if (const int usual = web::usual_port(workbench_); port_ == 0 && guard.port() != usual) {
        note(fmt::format(
            "Its usual port, {}, is taken, perhaps by another workbench on the same file. The browser "
            "keeps drafts by port, so to come back to one that you make now, give --port {}.",
            usual, guard.port()));
      }
      if (!stays_closed_) open_in_browser(guard.invite());
    });
    return ExitCode::done;
  }

 private:
  void open(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    const bool is_new_file = !exists(status) && path.has_extension() && !is_link_argument(path, catalog);
    if (is_directory(status))
      throw InputError(fmt::format("{} is a folder; name a file in it", path.string()));
    if (is_new_file && path.has_parent_path() && !std::filesystem::is_directory(path.parent_path()))
      throw InputError(fmt::format("there is no folder {}", path.parent_path().string()));
    if (is_new_file || is_regular_file(status)) {
      workbench_.file = path;
    } else {
      const FoundLevel found = LevelLookup{catalog, workbench_.database, workbench_.game}.one(path);
      workbench_.start = found.level;
      if (found.rating) workbench_.start_id = level_id(*found.level.game, found.level.board);
    }
  }

  web::Workbench workbench_{catalog};
  std::optional<std::string> argument_;
  Range<int> places_;
  int port_ = 0;
  bool stays_closed_ = false;
  ModelOption model_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;
};

}  // namespace

std::unique_ptr<Command> make_edit_command(Catalog& catalog) {
  return std::make_unique<EditCommand>(catalog);
}

}  // namespace levelsmith::cli
