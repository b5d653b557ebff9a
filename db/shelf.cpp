#include "db/shelf.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace levelsmith::db {
namespace {

/// How wide a shelf's spans are.
struct Grain {
  double difficulty = 0;
  /// The leading bits that its lengths share.
  int length_bits = 0;
};

constexpr Grain coarse_grain{band_width, 1};
constexpr Grain fine_grain{5, 4};

Range<double> difficulty_span(const Rating& rating, double width) {
  if (!rating.difficulty) return {};
  const double low = std::min(std::floor(*rating.difficulty / width) * width, 100 - width);
  return {low, low + width == 100 ? 100 : std::nextafter(low + width, 0.0)};
}

Range<std::int64_t> length_span(const Answer& answer, int shared_bits) {
  if (answer.status != Status::solved) return {};
  const auto width = std::max(1U, std::bit_floor(static_cast<unsigned>(answer.length)) >> (shared_bits - 1));
  const std::int64_t low = answer.length / width * width;
  return {low, low + width - 1};
}

Range<double> branching_span(const Metrics& metrics) {
  constexpr double step = 0.5;
  const double low = std::floor(metrics.branching() / step) * step;
  return {low, std::nextafter(low + step, 0.0)};
}

/// Empty if there is none, unless it `may_be_made`.
std::optional<ShelfId> shelf_of_grain(Connection& connection, const RatedLevel& rated, const Grain& grain,
                                      bool may_be_made) {
  const Rating& rating = rated.rating;
  const std::string_view game = rated.level.game->name();
  const std::string_view status = name_of(rating.answer.status);
  const Size size = rated.level.board.size;
  const std::string tags = encode_tags(rating.tags);
  const auto band = rating.difficulty ? std::optional(name_of(band_of(*rating.difficulty))) : std::nullopt;
  const auto difficulty = difficulty_span(rating, grain.difficulty);
  const auto length = length_span(rating.answer, grain.length_bits);
  const auto branching = branching_span(rating.metrics);

  const std::string key =
      fmt::format("{} {} {}x{} {}+{} {} {} {:d} {} {}", game, status, size.rows, size.cols,
                  difficulty.low.value_or(-1), grain.difficulty, length.low.value_or(-1),
                  branching.low.value_or(-1), rating.metrics.exact, tags, rating.version);
  constexpr std::string_view find = "SELECT id FROM shelves WHERE key = ?";
  if (const auto id = connection.number(find, key); id || !may_be_made) return id;
  connection.change("INSERT INTO shelves VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", key,
                    game, status, size.rows, size.cols, tags, rating.metrics.exact, rating.version, band,
                    difficulty.low, difficulty.high, length.low, length.high, branching.low, branching.high);
  return connection.number(find, key);
}

bool is_crowded(Connection& connection, ShelfId shelf) {
  return connection.number("SELECT 1 FROM levels WHERE shelf = ? LIMIT 1 OFFSET 4096", shelf).has_value();
}

std::int64_t newest_seq(Connection& connection) {
  return connection.number("SELECT max(seq) FROM levels").value_or(0);
}

/// Those furthest behind go first, until about `most_ranks` rows are written.
void rank_shelves_behind(Connection& connection, std::int64_t seq, std::int64_t most_ranks) {
  const std::int64_t newest = newest_seq(connection);
  std::vector<std::pair<ShelfId, std::int64_t>> lagging;
  for (Rows shelf = connection.rows(
           "SELECT id, ranked_to FROM shelves WHERE ranked_to < ? ORDER BY ranked_to, id", seq);
       shelf.next();) {
    lagging.emplace_back(shelf[0].getInt64(), shelf[1].getInt64());
  }
  for (const auto& [shelf, ranked_to] : lagging) {
    if (most_ranks <= 0) break;
    most_ranks -= connection.change(
        "INSERT INTO ranks SELECT * FROM ranks_of_levels WHERE shelf = ? AND seq > ?", shelf, ranked_to);
    connection.change("UPDATE shelves SET ranked_to = ? WHERE id = ?", newest, shelf);
  }
}

}  // namespace

ShelfId shelf_for(Connection& connection, const RatedLevel& rated) {
  if (const auto fine = shelf_of_grain(connection, rated, fine_grain, false)) return *fine;
  const ShelfId coarse = shelf_of_grain(connection, rated, coarse_grain, true).value_or(0);
  // Ids are hashes, so one level in 512 asks. Only the kinds of level that are common get a fine shelf.
  if (rated.id >= "008" || !is_crowded(connection, coarse)) return coarse;
  return shelf_of_grain(connection, rated, fine_grain, true).value_or(coarse);
}

void rank_lagging_shelves(Connection& connection, std::size_t levels_added) {
  constexpr std::int64_t ranks_a_level = 6;
  const std::int64_t newest = newest_seq(connection);
  // Queries read the unranked levels one by one, so their number has a ceiling.
  const std::int64_t allowed_lag = std::min<std::int64_t>(newest / 20, 100'000);
  rank_shelves_behind(connection, newest - allowed_lag,
                      2 * ranks_a_level * static_cast<std::int64_t>(levels_added));
}

void rank_all_shelves(Connection& connection) {
  rank_shelves_behind(connection, newest_seq(connection), std::numeric_limits<std::int64_t>::max());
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

}  // namespace levelsmith::db
