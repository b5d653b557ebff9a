#include "output/packs/pack.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <list>

#include "cli/commands/commands.hpp"
#include "cli/options/common.hpp"
#include "cli/options/filter.hpp"
#include "cli/options/output.hpp"
#include "cli/options/pack_output.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/store.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/artist.hpp"
#include "output/booklet/booklet.hpp"
#include "output/packs/choose.hpp"
#include "output/packs/exports.hpp"
#include "output/packs/shortlist.hpp"

namespace levelsmith::cli {
namespace {

constexpr std::size_t largest_pack = 10'000;

/// The options that decide which levels are chosen.
constexpr std::array choosing_options{"--game",      "--band",  "--difficulty", "--length",
                                      "--branching", "--size",  "--tag",        "--exclude",
                                      "--count",     "--curve", "--seed"};

std::vector<std::string> ids_of(std::span<const RatedLevel> levels) {
  std::vector<std::string> ids;
  ids.reserve(levels.size());
  for (const RatedLevel& level : levels) ids.push_back(level.id);
  return ids;
}

/// Returns whether the saved pack is whole.
bool report_deleted_levels(const db::Store& store, const std::string& name) {
  const std::vector<std::string> ids = store.deleted_from_pack(name);
  if (ids.empty()) return true;
  note(terminal_safe(fmt::format("The pack '{}' is {} short. Deleted from the database: {}.", name,
                                 count_text(ids.size(), "level"), fmt::join(ids, ", "))));
  return false;
}

void list_packs(const db::Store& store) {
  const std::vector<db::PackSummary> packs = store.packs();
  if (packs.empty()) return note("There are no saved packs; `pack --name NAME` saves one.");
  int width = 4;
  for (const db::PackSummary& pack : packs) width = std::max(width, display_width(terminal_safe(pack.name)));
  print_line(fmt::format("{}  levels  {:19}  chosen with", padded("name", width), "saved (UTC)"));
  for (const auto& [name, levels, recipe, created_at] : packs) {
    print_line(trimmed_right(fmt::format("{}  {:>6}  {}  {}", padded(terminal_safe(name), width), levels,
                                         terminal_safe(created_at), terminal_safe(recipe))));
    report_deleted_levels(store, name);
  }
}

class PackCommand final : public Command {
 public:
  void describe(Usage& usage) override {
    usage.details(
        "The levels rise in difficulty, bring in mechanics one at a time, and differ from their neighbours. "
        "--band also takes quotas, as in --band easy:10,medium:15,hard:5. The extension of --out chooses the "
        "format: .html plays offline, .pdf prints, .json and .jsonl load into a game, .csv is a spreadsheet, "
        ".txt level files, .links Snakefall links, and .in a contest's input with its .out answers.");
    add_db_option(usage, file_);
    add_filter_options(usage, filter_, band_or_quota());
    usage.comma_list("--exclude", filter_.outside_packs, text("PACK"),
                     "Leave out the levels of these saved packs");
    usage.option("--count", recipe_.count, count<std::size_t>(1, largest_pack), "How many levels")
        .shown_default("30");
    usage
        .option("--curve", recipe_.curve,
                choice<Curve>({{"climb", Curve::climb}, {"sawtooth", Curve::sawtooth}}, "CURVE"),
                "A steady climb, or one with a breather every fifth level")
        .shown_default("climb");
    usage.option("--seed", recipe_.seed, count<std::uint64_t>(), "Another seed picks other levels")
        .shown_default("1");
    usage.list("--out", outputs_, path(), "A file to write; may be repeated")
        .shown_default("a table on stdout");
    usage.option("--format", format_, pack_format_value(), "Overrides the extension");
    usage.option("--title", title_, text(), "The heading of the page or booklet").shown_default("the name");
    usage.flag("--no-solutions", hides_solutions_, "Leave out solutions, and with them the page's hints");
    usage
        .option("--paper", paper_, choice<Extent>({{"a4", a4_paper}, {"letter", letter_paper}}, "PAPER"),
                "The booklet's paper")
        .shown_default("a4");
    usage.option("--name", name_, text("PACK"), "Save the pack in the database under this name");
    usage.flag("--replace", replaces_, "Let --name replace a saved pack");
    usage.option("--from", from_, text("PACK"), "Export a saved pack again, instead of choosing levels");
    usage.flag("--list", lists_, "List the saved packs");
    usage.config_file();
    usage.example("pack --game snakebird --count 30 --out pack.html", "A pack to play in a browser");
    usage.example("pack --band easy:8,medium:8,hard:4 --name spring --out spring.pdf --out spring.json",
                  "Save a pack with band quotas, as a booklet and for a game engine");
    usage.example("pack --exclude spring --curve sawtooth --name summer --out summer.html",
                  "A sequel that repeats no level");
  }

  ExitCode run(Usage& usage) override {
    check_options(usage);
    db::Store store(file_, name_ ? db::Access::write : db::Access::read);
    if (lists_) {
      list_packs(store);
      return ExitCode::done;
    }
    Pack pack{.levels = from_ ? load(store) : choose(store), .shows_solutions = !hides_solutions_};
    const bool is_whole = from_ && report_deleted_levels(store, *from_) && !pack.levels.empty();
    if (from_ && pack.levels.empty()) note("The pack has no level left, so nothing was written.");
    if (!pack.levels.empty()) {
      const std::string_view subject =
          pack.games().size() == 1 ? pack.games().front()->about().title : "Mixed";
      pack.title = title_.value_or(name_.value_or(from_.value_or(fmt::format("{} puzzles", subject))));
      publish(pack, store, usage);
    }
    return (from_ ? is_whole : report_on_choice(pack)) ? ExitCode::done : ExitCode::failed;
  }

 private:
  Value<Band> band_or_quota() {
    Value<Band> value = band_value();
    value.parse = [this](std::string_view text) {
      const std::size_t colon = text.find(':');
      const Band band = band_value().parse(text.substr(0, colon));
      if (colon != std::string_view::npos)
        recipe_.quotas[band] = parse_count(text.substr(colon + 1), 1, largest_pack);
      return band;
    };
    return value;
  }

  void check_options(const Usage& usage) {
    for (const char* option : choosing_options) {
      if (from_ && usage.given(option))
        throw InputError(fmt::format("--from exports a pack as it was saved, so it takes no {}", option));
    }
    if (name_ && (trimmed(*name_) != *name_ || name_->empty() || name_->find(',') != std::string::npos)) {
      throw InputError(
          "a pack's name cannot be empty, hold a comma, or start or end with a blank; --title can");
    }
    if (outputs_.empty()) outputs_.emplace_back("-");
    for (const std::string& output : outputs_) {
      if (format_for(output) == "pdf" && output == "-" && is_terminal(Stream::out)) {
        throw InputError("a PDF needs a file; give --out");
      }
    }
    if (!recipe_.quotas.empty()) check_quotas(usage.given("--count"));
  }

  void check_quotas(bool count_was_given) {
    if (recipe_.quotas.size() != filter_.bands.size())
      throw InputError("--band: give each band one quota, or none of them");
    std::size_t total = 0;
    for (const auto& [band, quota] : recipe_.quotas) total += quota;
    if (total > largest_pack)
      throw InputError(fmt::format("a pack holds {} at most", count_text(largest_pack, "level")));
    if (count_was_given && recipe_.count != total) {
      throw InputError(
          fmt::format("--count is {}, but the quotas of --band add up to {}", recipe_.count, total));
    }
    recipe_.count = total;
  }

  [[nodiscard]] PackFormat format_for(const std::string& output) const {
    return format_ ? *format_ : pack_format_of(output);
  }

  [[nodiscard]] std::vector<RatedLevel> load(const db::Store& store) const {
    std::vector<RatedLevel> levels = store.load_pack(from_.value_or(""));
    const auto unfit = std::ranges::find_if_not(levels, can_be_packed);
    if (unfit != levels.end())
      throw InputError(fmt::format("level {} of the pack has no solution or rating any more", unfit->id));
    return levels;
  }

  std::vector<RatedLevel> choose(const db::Store& store) {
    const bool for_contest = std::ranges::any_of(
        outputs_, [&](const std::string& output) { return format_for(output) == "contest"; });
    filter_.status = Status::solved;
    Shortlist shortlist(recipe_.count, recipe_.seed);
    std::uint64_t unfit = 0;
    std::string objection;
    store.for_each({.filter = filter_}, [&](RatedLevel& rated) {
      if (const auto found = for_contest ? contest_objection(rated.level) : std::nullopt) {
        if (unfit++ == 0) objection = *found;
      } else {
        shortlist.offer(std::move(rated));
      }
    });
    if (unfit > 0)
      note(fmt::format("Left out {} that a contest cannot set (the first: {}).", count_text(unfit, "level"),
                       objection));
    return choose_levels(shortlist.levels(), recipe_);
  }

  /// Nothing is saved or replaced until every file has been written out in full.
  void publish(const Pack& pack, db::Store& store, const Usage& usage) const {
    if (name_ && !replaces_ && store.has_pack(*name_) &&
        ids_of(store.load_pack(*name_)) != ids_of(pack.levels)) {
      throw InputError(
          fmt::format("a different pack is saved as '{}'; export it with --from, or give --replace",
                      terminal_safe(*name_)));
    }
    std::list<StagedFile> staged;
    std::vector<std::string> paths;
    std::string printed;
    for (const std::string& output : outputs_) {
      for (const auto& [file, bytes] : pack_files(pack, format_for(output), output, paper_)) {
        if (file == "-") {
          printed += bytes;
        } else {
          refuse_to_overwrite_input(usage, file);
          staged.emplace_back(file, bytes);
          paths.push_back(terminal_safe(file));
        }
      }
    }
    if (name_) store.save_pack(*name_, ids_of(pack.levels), recipe_text(usage));
    for (StagedFile& file : staged) file.commit();
    print(printed);
    if (!paths.empty())
      note(fmt::format("Wrote {} to {}.", count_text(pack.levels.size(), "level"), fmt::join(paths, ", ")));
    if (name_) note(fmt::format("Saved the pack as '{}'.", terminal_safe(*name_)));
  }

  static std::string recipe_text(const Usage& usage) {
    std::vector<std::string> words;
    for (const char* option : choosing_options) {
      if (usage.given(option))
        words.push_back(fmt::format("{} {}", option, fmt::join(usage.find(option)->given, ",")));
    }
    return fmt::to_string(fmt::join(words, " "));
  }

  /// Says where the database could not give what was wanted. Returns whether the pack is full.
  [[nodiscard]] bool report_on_choice(const Pack& pack) const {
    const auto introductions = pack.introductions();
    for (std::size_t i = 0; i < introductions.size(); ++i) {
      if (introductions[i].size() > 1)
        note(fmt::format("Level {} brings in several mechanics at once: {}.", i + 1,
                         fmt::join(introductions[i], ", ")));
    }
    if (const auto twins = find_near_twins(pack.levels); !twins.empty()) {
      note(fmt::format("{} could not be kept from a near twin, first level {}; more levels would help.",
                       count_text(twins.size(), "level"), twins.front() + 1));
    }
    if (pack.levels.size() == recipe_.count) return true;
    for (const auto& [band, quota] : recipe_.quotas) {
      const auto found = static_cast<std::size_t>(std::ranges::count(pack.levels, band, band_of_level));
      if (found < quota) note(fmt::format("Found {} of {} {} levels.", found, quota, name_of(band)));
    }
    note(fmt::format("Shortfall: {} of the {} asked for match{}. Generate more, or loosen the filters.",
                     pack.levels.size(), count_text(recipe_.count, "level"),
                     pack.levels.empty() ? ", so nothing was written" : ""));
    return false;
  }

  std::string file_;
  db::Filter filter_;
  PackSpec recipe_;
  std::vector<std::string> outputs_;
  std::optional<PackFormat> format_;
  Extent paper_ = a4_paper;
  std::optional<std::string> title_;
  std::optional<std::string> name_;
  std::optional<std::string> from_;
  bool hides_solutions_ = false;
  bool replaces_ = false;
  bool lists_ = false;
};

}  // namespace

std::unique_ptr<Command> make_pack_command() {
  return std::make_unique<PackCommand>();
}

}  // namespace levelsmith::cli
