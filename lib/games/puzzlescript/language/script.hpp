#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/bits.hpp"
#include "engine/core/error.hpp"

// A compiled PuzzleScript file. A cell has two slots for each collision layer: which object is there, and how
// it is about to move. Each slot holds one value, so a rule is only tests of slots and changes to them.
namespace levelsmith::puzzlescript {

inline constexpr std::size_t max_source_bytes = 16 << 20;
inline constexpr int max_objects = 2'000;
inline constexpr int max_layers = 250;
inline constexpr int max_layer_objects = 383;
inline constexpr std::size_t max_rule_cells = 1'000;
inline constexpr int max_expanded_rules = 200'000;
inline constexpr int max_rule_terms = 4'000'000;
inline constexpr int max_level_side = 20'000;
inline constexpr int max_level_cells = 65'536;
inline constexpr int max_again_turns = 10'000;
/// The matches that one move may try.
inline constexpr std::int64_t max_move_work = 200'000'000;
/// The matches of one pattern with ellipses.
inline constexpr std::size_t max_matches = 1'000'000;
/// The language's own limit on the passes over a group, and on the rounds of a phase's loops.
inline constexpr int max_passes = 200;

struct Mistake {
  /// From 1; 0 for the file as a whole.
  int line = 0;
  std::string cause;
};

class ScriptError : public InputError {
 public:
  ScriptError(int line, const std::string& cause)
      : InputError(line > 0 ? "line " + std::to_string(line) + ": " + cause : cause), mistake{line, cause} {}

  Mistake mistake;
};

/// Both engines give up in the same words.
[[noreturn]] inline void refuse_long_move(int line) {
  throw ScriptError(line,
                    "one move takes more than " + std::to_string(max_move_work) + " tries of the rules");
}

/// In an object slot, 0 for nothing or an object's place in its layer, from 1. In a movement slot, a `Way`.
using Value = std::uint16_t;
using Values = Bits<6>;

/// A movement, a rule's direction, or a key. `still` is also the turn without a key.
enum Way : std::uint8_t { still, up, down, left, right, action };
inline constexpr int way_count = 6;
/// By `Move::control`.
inline constexpr std::array control_keys{up, right, down, left, action};

constexpr int object_slot(int layer) {
  return 2 * layer;
}
constexpr int movement_slot(int layer) {
  return 2 * layer + 1;
}
constexpr int layer_of(int slot) {
  return slot / 2;
}
constexpr bool is_movement(int slot) {
  return slot % 2 == 1;
}

constexpr Values only(int value) {
  Values values;
  values.set(value);
  return values;
}

struct Test {
  int slot = 0;
  Values allowed;
};

/// A slot that holds one of `from` gets `to`.
struct SlotChange {
  int slot = 0;
  Values from;
  Value to = 0;
};

struct SlotValue {
  int slot = 0;
  Value value = 0;
};

struct RuleCell {
  /// An ellipsis stands between this cell and the one before.
  bool after_gap = false;
  /// At most one test and one change for a slot.
  std::vector<Test> tests;
  std::vector<SlotChange> changes;
  /// After the changes, one of each list is drawn by chance.
  std::vector<std::vector<SlotValue>> draws;
  /// If a movement in one of these layers is blocked, the turn is played again without the rule's group.
  std::vector<int> rigid_layers;
};

using Pattern = std::vector<RuleCell>;

/// The commands that bear on play.
struct Commands {
  bool cancel = false;
  bool restart = false;
  bool win = false;
  bool again = false;
  bool checkpoint = false;

  [[nodiscard]] bool steer_play() const { return cancel || restart || win || again; }
};

/// One direction of a written rule, with one choice for each property and loose movement.
struct Rule {
  /// Its place in `Script::rule_lines`.
  int source = 0;
  Way direction = down;
  std::vector<Pattern> patterns;
  Commands commands;
};

struct Group {
  std::vector<Rule> rules;
  bool is_random = false;
  /// From 1 in a group with a rigid rule.
  int rigid_number = 0;
  /// In the last group of a loop, the first.
  std::optional<int> loops_to;
};

using Phase = std::vector<Group>;

struct RuleLine {
  int line = 0;
  /// In lower case: the one word of the comment that ends the line, or else made from its objects.
  std::string name;
  bool is_named = false;
  /// What it gives a player to hear, as `sfx0`, and to read.
  std::vector<std::string> sounds;
  std::string message;
};

/// A line of SOUNDS.
struct Sound {
  /// As `sfx0` or `endlevel`; or what befalls one of the objects, as `move`.
  std::string event;
  /// Places in `Script::objects`.
  std::vector<int> objects;
  /// The words that limit a movement; none for any.
  std::vector<std::string> directions;
  std::string seed;
};

/// What a name asks of a cell: that all of the tests pass, for an aggregate, or else any.
struct Thing {
  std::string name;
  bool needs_all = false;
  std::vector<Test> tests;
};

struct WinCondition {
  enum class Count : std::uint8_t { no, some, all };

  Count count = Count::some;
  Thing subject;
  /// What the subject is `on`.
  std::optional<Thing> place;
  int line = 0;
};

/// 0xRRGGBB, or empty for transparent.
using Pixel = std::optional<std::uint32_t>;
inline constexpr int sprite_side = 5;

struct Object {
  /// In lower case, and as the file spells it.
  std::string name;
  std::string spelling;
  int line = 0;
  int layer = -1;
  Value value = 0;
  /// Row by row.
  std::array<Pixel, sprite_side * sprite_side> sprite;
};

/// A character that levels may use.
struct Glyph {
  /// In lower case.
  char32_t character = 0;
  /// Places in `Script::objects`.
  std::vector<int> objects;
};

struct SourceRange {
  std::size_t offset = 0;
  std::size_t size = 0;
};

struct LevelText {
  /// Where a row stands in `Script::source`, without the blanks and comments around it.
  struct RowPlace {
    int line = 0;
    int column = 0;
    SourceRange bytes;
  };

  int line = 0;
  /// The messages since the level before.
  std::vector<std::string> messages;
  /// Each a character of a `Glyph`. The rows are equally long.
  std::vector<std::u32string> rows;
  std::vector<RowPlace> row_places;
};

struct Prelude {
  std::string title;
  std::string author;
  std::uint32_t background_colour = 0;
  std::uint32_t text_colour = 0xffffff;
  bool has_action = true;
  bool has_undo = true;
  bool has_restart = true;
  bool runs_rules_on_start = false;
  bool requires_player_movement = false;
  /// Of `realtime_interval`, or 0.
  int real_time_line = 0;
};

struct Script {
  /// The file's text; of an exported page, the game inside it.
  std::string source;
  Prelude prelude;
  std::vector<Object> objects;
  /// From the bottom up, the place in `objects` for each value from 1.
  std::vector<std::vector<int>> layers;
  /// In the file's order.
  std::vector<Glyph> glyphs;
  /// What lies under a level that shows no background of its own.
  int background = 0;
  Thing player;
  std::vector<RuleLine> rule_lines;
  Phase early;
  Phase late;
  std::vector<WinCondition> win_conditions;
  std::vector<LevelText> levels;
  /// Those after the last level.
  std::vector<std::string> closing_messages;
  std::vector<Sound> sounds;
  /// In `source`, of the first level or message, or else the end.
  std::size_t levels_offset = 0;
  /// In `source`, the start of a line outside any comment, after the last definition of the legend; 0 if a
  /// comment runs from there into the next heading.
  std::size_t legend_end = 0;
  /// Mistakes that the official editor gets past, as this compiler does and with the same result.
  std::vector<Mistake> warnings;

  [[nodiscard]] int slot_count() const { return 2 * static_cast<int>(layers.size()); }
  [[nodiscard]] int value_count(int slot) const {
    return is_movement(slot) ? way_count : static_cast<int>(layers[layer_of(slot)].size()) + 1;
  }
  [[nodiscard]] int line_of(const Rule& rule) const { return rule_lines[rule.source].line; }
};

/// Takes the text of a game, or of the page that the editor exports. Throws `ScriptError`.
Script compile(std::string_view text);

/// Whether the text has the headings of a game, or is an exported page.
bool looks_like_script(std::string_view text);

}  // namespace levelsmith::puzzlescript
