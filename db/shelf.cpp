#include "db/shelf.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace levelsmith::db {
namespace {

Range<double> difficulty_span(const Rating& rating) {
  if (!rating.difficulty) return {};
  const Band band = band_of(*rating.difficulty);
  const double low = static_cast<int>(band) * band_width;
  return {low, band == Band::expert ? low + band_width : std::nextafter(low + band_width, 0.0)};
}

Range<std::int64_t> length_span(const Answer& answer) {
  if (answer.status != Status::solved) return {};
  const std::int64_t low = std::bit_floor(static_cast<unsigned>(answer.length));
  return {low, std::max<std::int64_t>(2 * low - 1, 0)};
}

Range<double> branching_span(const Metrics& metrics) {
  constexpr double step = 0.5;
  const double low = std::floor(metrics.branching() / step) * step;
  return {low, std::nextafter(low + step, 0.0)};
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
  const Rating& rating = rated.rating;
  const std::string_view game = rated.level.game->name();
  const std::string_view status = name_of(rating.answer.status);
  const Size size = rated.level.board.size;
  const std::string tags = encode_tags(rating.tags);
  const auto band = rating.difficulty ? std::optional(name_of(band_of(*rating.difficulty))) : std::nullopt;
  const auto difficulty = difficulty_span(rating);
  const auto length = length_span(rating.answer);
  const auto branching = branching_span(rating.metrics);

  const std::string key = fmt::format("{} {} {}x{} {} {} {} {:d} {} {}", game, status, size.rows, size.cols,
                                      band.value_or("-"), length.low.value_or(-1), branching.low.value_or(-1),
                                      rating.metrics.exact, tags, rating.version);
  constexpr std::string_view find = "SELECT id FROM shelves WHERE key = ?";
  if (const auto id = connection.number(find, key)) return *id;
  connection.change("INSERT INTO shelves VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", key,
                    game, status, size.rows, size.cols, tags, rating.metrics.exact, rating.version, band,
                    difficulty.low, difficulty.high, length.low, length.high, branching.low, branching.high);
  return connection.number(find, key).value_or(0);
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
