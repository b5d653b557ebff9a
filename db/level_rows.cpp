#include "db/level_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>

#include "db/editions.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "engine/rating/model.hpp"
#include "engine/search/any_win.hpp"
#include "formats/game_files.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith::db {
namespace {

#define RATING_COLUMNS                                                                                       \
  "status, difficulty, band, length, branching, states, safe_moves, optimal_solutions, dead_states, exact, " \
  "lower_bound, tags, rating_version, solution, factors, estimate_low, estimate_high, counter_moves"
#define RATING_SLOTS "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"

std::optional<std::string> null_if_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::string encode_moves(const Level& level, const Moves& moves) {
  return level.game->notation().write_moves(level.board, moves);
}

std::optional<std::string> encode_given_solution(const Level& level) {
  return level.given_solution ? std::optional(encode_moves(level, *level.given_solution)) : std::nullopt;
}

std::optional<std::string> encode_factors(const std::optional<PerFactor>& factors) {
  if (!factors) return std::nullopt;
  std::string text;
  for (const Factor factor : Model::standard().factors())
    text += fmt::format(R"({}"{}":{})", text.empty() ? '{' : ',', name_of(factor), (*factors)[factor]);
  return text + '}';
}

/// Empty for what was changed from outside: the level can always be rated anew.
std::optional<PerFactor> decode_factors(std::string_view text) {
  const auto object = nlohmann::json::parse(text, nullptr, false);
  PerFactor factors;
  for (const Factor factor : Model::standard().factors()) {
    const auto size = object.find(name_of(factor));
    if (size == object.end() || !size->is_number()) return std::nullopt;
    factors[factor] = *size;
  }
  return factors;
}

/// Runs a statement whose parameters are the rating's columns, then the other values.
template <class... Values>
void change_with_rating(Connection& connection, std::string_view sql, const RatedLevel& rated,
                        const Values&... others) {
  const Rating& rating = rated.rating;
  const Answer& answer = rating.answer;
  const Metrics& metrics = rating.metrics;
  const Range<double> interval = rating.interval.value_or(Range<double>{});
  const bool solved = answer.status == Status::solved;
  connection.change(
      sql, name_of(answer.status), rating.difficulty,
      rating.difficulty ? std::optional(name_of(band_of(*rating.difficulty))) : std::nullopt,
      solved ? std::optional(answer.length) : std::nullopt, metrics.branching(), metrics.states,
      metrics.safe_moves, metrics.optimal_solutions, metrics.dead_states, metrics.exact,
      is_unsettled(answer.status) ? std::optional(answer.reached.lower_bound) : std::nullopt,
      encode_tags(rating.tags), rating.version,
      has_win(answer.status) ? std::optional(encode_moves(rated.level, answer.moves)) : std::nullopt,
      encode_factors(rating.factors), interval.low, interval.high, rating.counter_moves, others...);
}

/// The inverse of `board_text`. It is much quicker than the reader of files, and checks only what the engine
/// needs.
std::optional<Board> decode_board(const Game& game, std::string_view text) {
  const Notation& notation = game.notation();
  BoardText parts;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (const auto colon = line.find(": "); colon != std::string_view::npos) {
      parts.extras.push_back({std::string(line.substr(0, colon)), std::string(line.substr(colon + 2))});
      continue;
    }
    if (parts.size.rows++ == 0) parts.size.cols = static_cast<int>(line.size());
    if (std::ssize(line) != parts.size.cols) return std::nullopt;
    parts.cells += line;
  }
  if (parts.cells.empty() || parts.cells.find_first_not_of(notation.alphabet()) != std::string::npos) {
    return std::nullopt;
  }
  Flaws flaws;
  Board board = notation.read(std::move(parts), flaws);
  if (has_fatal(flaws)) return std::nullopt;
  return board;
}

class LevelRow {
 public:
  LevelRow(Connection& connection, Seq seq)
      : connection_(connection),
        row_(connection.rows(
            "SELECT id, game, name, author, par, source, board, given_solution, status, length, solution, "
            "lower_bound, states, safe_moves, optimal_solutions, dead_states, exact, difficulty, tags, "
            "rating_version, factors, estimate_low, estimate_high, notes, required_tags, edition, "
            "counter_moves, text "
            "FROM levels WHERE seq = ?",
            seq)) {
    if (!row_.next()) connection.fail("the database is corrupt: an index lists a level that is missing");
  }

  [[nodiscard]] RatedLevel rated() const {
    RatedLevel rated{.id = row_[0].getString(), .level = level()};
    rated.rating = {.answer = answer(rated.level),
                    .metrics = {.states = count(12),
                                .safe_moves = count(13),
                                .optimal_solutions = row_[14].getDouble(),
                                .dead_states = count(15),
                                .exact = count(16) != 0},
                    .difficulty = row_[17].isNull() ? std::nullopt : std::optional(row_[17].getDouble()),
                    .tags = decode_tags(row_[18].getText()),
                    .version = row_[19].getString()};
    if (!row_[20].isNull()) rated.rating.factors = decode_factors(row_[20].getText());
    if (!row_[21].isNull()) rated.rating.interval = {row_[21].getDouble(), row_[22].getDouble()};
    if (!row_[26].isNull()) rated.rating.counter_moves = row_[26].getInt();
    return rated;
  }

 private:
  [[nodiscard]] Level level() const {
    const Game& game = row_[25].isNull() ? stored_game(connection_, row_[1].getText())
                                         : load_edition(connection_, row_[25].getInt64());
    std::optional<Board> board = decode_board(game, row_[6].getText());
    if (!board) fail("board");
    Level level{.game = &game,
                .board = std::move(*board),
                .name = row_[2].getString(),
                .author = row_[3].getString(),
                .notes = row_[23].getString(),
                .text = row_[27].getString(),
                .required_tags = decode_tags(row_[24].getText()),
                .source = row_[5].getString()};
    if (!row_[4].isNull()) level.par = row_[4].getInt();
    if (!row_[7].isNull()) level.given_solution = moves(level, 7);
    return in_own_edition(std::move(level), connection_.catalog());
  }

  [[nodiscard]] Answer answer(const Level& level) const {
    Answer stored{.status = stored_status(connection_, row_[8].getText()),
                  .length = row_[9].getInt(),
                  .moves = moves(level, 10),
                  .reached = {.lower_bound = row_[11].getInt(), .states = count(12)}};
    return stored.status == Status::solvable ? found_answer(std::move(stored.moves), stored.reached) : stored;
  }

  [[nodiscard]] Moves moves(const Level& level, int column) const {
    if (row_[column].isNull()) return {};
    ParsedMoves parsed = level.game->notation().read_moves(level.board, row_[column].getText());
    if (!parsed.error.empty()) fail("solution");
    return std::move(parsed.moves);
  }

  [[nodiscard]] std::uint64_t count(int column) const { return row_[column].getInt64(); }

  [[noreturn]] void fail(std::string_view part) const {
    connection_.fail(fmt::format("the {} of level {} is corrupt", part, terminal_safe(row_[0].getText())));
  }

  Connection& connection_;
  Rows row_;
};

/// The greater of two proved bounds stays, whichever rating does.
void keep_better_rating(Connection& connection, const RatedLevel& stored, const RatedLevel& duplicate) {
  const bool is_better = search_reach(duplicate.rating) > search_reach(stored.rating);
  const Answer& other = (is_better ? stored : duplicate).rating.answer;
  if (!is_better && !is_unsettled(stored.rating.answer.status)) return;
  RatedLevel kept = is_better ? duplicate : stored;
  if (is_unsettled(other.status))
    kept.rating.answer = with_win(std::move(kept.rating.answer), {}, {other.reached.lower_bound});
  store_rating(connection, kept);
}

void complete_stored_level(Connection& connection, Seq seq, const RatedLevel& duplicate) {
  const Level& level = duplicate.level;
  store_other_source(connection, duplicate.id, level);
  const RatedLevel stored = load_level(connection, seq);
  // Moves would not fit a mirrored or turned copy.
  const bool same_board = stored.level.board == level.board;
  if (same_board) keep_better_rating(connection, stored, duplicate);
  connection.change(
      "UPDATE levels SET name = coalesce(name, ?1), author = coalesce(author, ?2), par = coalesce(par, ?3), "
      "given_solution = coalesce(given_solution, ?4), text = coalesce(text, ?5) "
      "WHERE seq = ?6 AND coalesce(?1, ?2, ?3, ?4, ?5) IS NOT NULL",
      null_if_empty(level.name), null_if_empty(level.author), level.par,
      same_board ? encode_given_solution(level) : std::nullopt, null_if_empty(level.text), seq);
  if (stored.level.notes.find(level.notes) == std::string::npos) {
    const bool extends = level.notes.find(stored.level.notes) != std::string::npos;
    connection.change("UPDATE levels SET notes = ? WHERE seq = ?",
                      extends ? level.notes : stored.level.notes + '\n' + level.notes, seq);
  }
}

/// The level that a `SELECT seq, id` finds, which must not find several.
std::optional<Seq> only_match(Connection& connection, std::string_view sql, std::string_view wanted) {
  constexpr std::size_t most_listed = 4;
  std::optional<Seq> seq;
  std::vector<std::string> ids;
  for (Rows rows = connection.rows(sql, wanted); ids.size() <= most_listed && rows.next();) {
    seq = rows[0].getInt64();
    ids.push_back(ids.size() < most_listed ? rows[1].getString() : "...");
  }
  if (ids.size() > 1) {
    throw InputError(fmt::format("'{}' fits several levels of {}: {}", terminal_safe(wanted),
                                 connection.file(), fmt::join(ids, ", ")));
  }
  return seq;
}

}  // namespace

std::pair<int, std::uint64_t> search_reach(const Rating& rating) {
  const Answer& answer = rating.answer;
  if (answer.status == Status::solvable) {
    const auto shortness = static_cast<std::uint64_t>(INT_MAX - answer.upper_bound);
    return {1, shortness << 32 | std::min<std::uint64_t>(rating.metrics.states, UINT32_MAX)};
  }
  if (rating.metrics.exact) return {3, 0};
  return {answer.status == Status::over_budget ? 0 : 2, rating.metrics.states};
}

RatedLevel load_level(Connection& connection, Seq seq) {
  return LevelRow(connection, seq).rated();
}

std::optional<Seq> find_level(Connection& connection, std::string_view id_or_name) {
  for (const std::string_view sql : {
           "SELECT seq, id FROM levels WHERE id = lower(?)",
           "SELECT seq, id FROM levels WHERE name = ?",
           "SELECT seq, id FROM levels WHERE ?1 != '' AND id >= lower(?1) AND id < lower(?1) || '~' ORDER BY "
           "id",
       }) {
    if (const auto seq = only_match(connection, sql, id_or_name)) return seq;
  }
  return std::nullopt;
}

Seq require_level(Connection& connection, std::string_view id_or_name) {
  if (const auto seq = find_level(connection, id_or_name)) return *seq;
  throw InputError(
      fmt::format("{} has no level with the id or name '{}'", connection.file(), terminal_safe(id_or_name)));
}

bool store_level(Connection& connection, const RatedLevel& rated, std::optional<RunId> run) {
  const std::optional<std::int64_t> edition = store_edition(connection, *rated.level.game);
  if (const auto seq = connection.number("SELECT seq FROM levels WHERE id = ?", rated.id)) {
    const bool run_repeats_itself =
        connection.number("SELECT 1 FROM levels WHERE seq = ? AND run = ?", *seq, run).has_value();
    if (!run_repeats_itself) complete_stored_level(connection, *seq, rated);
    return false;
  }
  const Level& level = rated.level;
  change_with_rating(
      connection,
      "INSERT INTO levels (" RATING_COLUMNS
      ", id, game, name, rows, cols, source, run, author, par, given_solution, board, notes, required_tags, "
      "edition, text) "
      "VALUES (" RATING_SLOTS ", ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, '[]'), ?, ?)",
      rated, rated.id, level.game->name(), null_if_empty(level.name), level.board.size.rows,
      level.board.size.cols, level.source, run, null_if_empty(level.author), level.par,
      encode_given_solution(level), board_text(*level.game, level.board), null_if_empty(level.notes),
      encode_tags(level.required_tags), edition, null_if_empty(level.text));
  return true;
}

void store_rating(Connection& connection, const RatedLevel& rated) {
  change_with_rating(connection, "UPDATE levels SET (" RATING_COLUMNS ") = (" RATING_SLOTS ") WHERE id = ?",
                     rated, rated.id);
}

void store_design(Connection& connection, const RatedLevel& rated) {
  const Level& level = rated.level;
  connection.change(
      "UPDATE levels SET (rows, cols, board, author, par, given_solution, required_tags, edition) = "
      "(?, ?, ?, ?, ?, ?, nullif(?, '[]'), ?) WHERE id = ?",
      level.board.size.rows, level.board.size.cols, board_text(*level.game, level.board),
      null_if_empty(level.author), level.par, encode_given_solution(level), encode_tags(level.required_tags),
      store_edition(connection, *level.game), rated.id);
}

void store_other_source(Connection& connection, std::string_view id, const Level& level) {
  connection.change(
      "INSERT OR IGNORE INTO other_sources SELECT id, ?2, ?3, ?4 FROM levels WHERE id = ?1 AND source != ?2",
      id, level.source, null_if_empty(level.name), null_if_empty(level.author));
}

// Tags are the program's own kebab-case words, so none needs escaping.
std::string encode_tags(const std::vector<std::string>& tags) {
  return tags.empty() ? "[]" : fmt::format(R"(["{}"])", fmt::join(tags, R"(",")"));
}

std::vector<std::string> decode_tags(std::string_view text) {
  std::vector<std::string> tags;
  bool in_quotes = false;
  for (const char c : text) {
    if (c == '"') {
      in_quotes = !in_quotes;
      if (in_quotes) tags.emplace_back();
    } else if (in_quotes) {
      tags.back() += c;
    }
  }
  return tags;
}

const Game& stored_game(const Connection& connection, std::string_view name) {
  const Game* game = connection.catalog().find(name);
  if (game == nullptr) {
    connection.fail(
        fmt::format("it holds levels of '{}', a game that this levelsmith does not know; it is corrupt, or a "
                    "newer release wrote it",
                    terminal_safe(name)));
  }
  return *game;
}

Status stored_status(const Connection& connection, std::string_view name) {
  for (const Status status :
       {Status::solved, Status::unsolvable, Status::over_budget, Status::invalid, Status::solvable}) {
    if (name_of(status) == name) return status;
  }
  connection.fail(fmt::format("the database is corrupt: '{}' is no status", terminal_safe(name)));
}

}  // namespace levelsmith::db
