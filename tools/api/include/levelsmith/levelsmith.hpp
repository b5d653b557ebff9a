#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// The whole of the installed library. Its names are those of the command line and the JSON fields. Every
/// function may be called from several threads at once. Later releases add fields only at the ends of the
/// structs. A `game` is a name, or the path of a file that holds a game's rules.
#pragma GCC visibility push(default)
namespace levelsmith::api {

/// What every function throws for bad input or a failed database.
class Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t { input, storage };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

struct Level {
  /// The level in the level file format. The functions that take a level go by this alone.
  std::string text;
  std::string id;
  std::string game;
  std::string name;
  std::string source;
  /// The rows.
  std::vector<std::string> board;
};

/// What one search may spend.
struct Limits {
  std::uint64_t max_states = 2'000'000'000;
  std::uint64_t max_memory = std::uint64_t{2} << 30;
  /// Once another thread sets it, a search ends as `over_budget`, and `validate` checks no further level.
  const std::atomic<bool>* stop = nullptr;
  /// For each level.
  std::optional<double> seconds;
};

/// `unsolvable` is proved; `over_budget` means that the limits ended the search first; `solvable` is for a
/// win that is not proved shortest.
enum class Status : std::uint8_t { solved, unsolvable, over_budget, solvable };

struct Answer {
  Status status = Status::over_budget;
  /// The fewest moves, when solved.
  int length = 0;
  /// One such solution or, when solvable, the best that was found.
  std::string solution;
  /// They enclose the length, when solvable. The first is also known when over budget.
  int lower_bound = 0;
  int upper_bound = 0;
};

struct Rating {
  Answer answer;
  /// From 0 to 100. It and the band are empty for a level that is unsolvable.
  std::optional<double> difficulty;
  std::string band;
  std::vector<std::string> tags;
  std::uint64_t states = 0;
  double branching = 0;
  double optimal_solutions = 0;
  std::uint64_t dead_states = 0;
  /// False when the limits cut the exploration short.
  bool exact = false;
};

struct RatedLevel {
  Level level;
  Rating rating;
};

/// Both ends are included, and either may be left open.
template <class T>
struct Range {
  std::optional<T> low;
  std::optional<T> high;
};

/// As the options of `levelsmith generate`, with the same defaults.
struct Recipe {
  std::string game;
  /// Both 0 for the game's usual size.
  int rows = 0;
  int cols = 0;
  int count = 100;
  std::uint64_t seed = 1;
  Range<int> length;
  Range<double> difficulty;
  /// Once another thread sets it, `generate` returns the levels that it has.
  const std::atomic<bool>* stop = nullptr;
  /// "mirror", "turn" or "any"; empty to ask for none.
  std::string symmetry;
  Range<int> floor;
};

/// As the options of `levelsmith query`. A part that is left empty asks for nothing.
struct Query {
  std::string game;
  std::vector<std::string> bands;
  Range<double> difficulty;
  Range<int> length;
  Range<double> branching;
  std::vector<std::string> tags;
  /// Each is `FIELD` or `FIELD:desc`.
  std::vector<std::string> sort;
  std::optional<std::uint64_t> limit;
};

enum class Outcome : std::uint8_t { playing, won, lost, refused };

/// What one move did.
struct Step {
  Outcome outcome = Outcome::playing;
  /// Why the move lost or was refused.
  std::string reason;
  std::vector<std::string> events;
  /// As a level to play on from, unless it is won. A move that loses or is refused leaves it as it was.
  Level position;
};

/// As the options of `levelsmith validate`.
struct Checks {
  bool strict = false;
  bool contest = false;
};

struct Finding {
  /// `error` or `warning`.
  std::string severity;
  std::string code;
  std::string message;
  /// From 1.
  int line = 0;
  int column = 0;
};

struct Validation {
  bool passed = false;
  /// Empty where the text makes no board that can be played.
  std::optional<Level> level;
  std::vector<Finding> findings;
};

std::string version();

/// The levels of a text in any format that the program reads. An empty `game` is told from the content.
/// Throws for the first level that cannot be played, naming its line.
std::vector<Level> read(std::string_view text, std::string_view game = {});

/// This and the next four throw unless the level's text is exactly one level that can be played.
Answer solve(const Level& level, const Limits& limits = {});

/// Stops at the first solution, of whatever length.
Answer solve_any(const Level& level, const Limits& limits = {});

Rating rate(const Level& level, const Limits& limits = {});

/// The JSON record of `levelsmith explain`.
std::string explain(const Level& level, const Limits& limits = {});

/// Plays one move or many, spelt as in a solution, up to the first that wins, loses or is refused.
std::vector<Step> play(const Level& level, std::string_view moves);

/// One for each level of the text, and for each fault of the text as a whole. Bad levels do not throw.
std::vector<Validation> validate(std::string_view text, const Checks& checks = {}, const Limits& limits = {});

/// The same recipe always gives the same levels. There are fewer than `count` when no more can be found.
std::vector<RatedLevel> generate(const Recipe& recipe);

/// Streams the matches from a database, which it neither makes nor changes.
void query(const std::string& database, const Query& query,
           const std::function<void(const RatedLevel&)>& visit);

}  // namespace levelsmith::api
#pragma GCC visibility pop
