#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"
#include "games/puzzlescript/game/cast.hpp"
#include "games/puzzlescript/game/stage.hpp"

namespace levelsmith::puzzlescript {

/// All that is made from a file before the `Game` is, whose declaration points into it.
struct Compiled {
  explicit Compiled(std::string_view text);
  Compiled(const Compiled&) = delete;
  Compiled& operator=(const Compiled&) = delete;

  Rulebook rules;
  Essence essence;
  Cast cast;
  /// For each of `Essence::rule_names`: `needs-NAME`, and where its rules stand.
  std::vector<std::string> tags;
  std::vector<std::string> meanings;
};

/// The game of one file. Its name is `puzzlescript-` and the hash of the rules that affect play.
class ScriptGame final : public Game {
 public:
  /// Takes a game's text or an exported page. Throws `ScriptError`.
  explicit ScriptGame(std::string_view text);
  ~ScriptGame() override;

  [[nodiscard]] const Rulebook& rules() const { return compiled_->rules; }
  [[nodiscard]] const Script& script() const { return rules().script; }
  [[nodiscard]] const Essence& essence() const { return compiled_->essence; }
  [[nodiscard]] const Cast& cast() const { return compiled_->cast; }

  /// One of the file's own levels, from 0.
  [[nodiscard]] Board level(std::size_t index) const { return cast().board_of(script().levels[index].rows); }
  /// Throws `ScriptError` if the rules for the start pass a limit.
  [[nodiscard]] std::shared_ptr<const Stage> stage(const Board& board) const;

  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& board) const override;
  [[nodiscard]] std::unique_ptr<AnyExpander> expander(const Board& board) const override;
  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(const Board& board) const override;
  [[nodiscard]] std::vector<Events> events(const Board& board, std::span<const Move> moves) const override;
  [[nodiscard]] Board canonical(const Board& board) const override;
  /// As a player sees them, once the rules for the start have run.
  [[nodiscard]] std::vector<std::vector<std::string>> objects_in(const Board& board) const override;
  [[nodiscard]] std::string_view module_name() const override { return "puzzlescript"; }
  [[nodiscard]] std::string module_data() const override;
  [[nodiscard]] std::span<const FileFormat* const> formats() const override { return {&listed_format_, 1}; }

 private:
  explicit ScriptGame(std::unique_ptr<const Compiled> compiled);

  std::unique_ptr<const Compiled> compiled_;
  std::unique_ptr<const FileFormat> format_;
  const FileFormat* listed_format_;
  mutable std::mutex mutex_;
  /// The latest first.
  mutable std::vector<std::shared_ptr<const Stage>> stages_;
};

// Each of these has a file of its own.
std::unique_ptr<Notation> make_notation(const ScriptGame& game);
std::unique_ptr<Inspector> make_inspector(const ScriptGame& game);
std::unique_ptr<Designer> make_designer(const ScriptGame& game);
std::unique_ptr<Artist> make_artist(const ScriptGame& game);
/// The game is only used once it is whole.
std::vector<Mechanic> make_mechanics(const ScriptGame* game, const Compiled& compiled);

}  // namespace levelsmith::puzzlescript
