#pragma once

#include "engine/game/game.hpp"

namespace levelsmith::snakebird {

// Birds, blocks and fruit are pieces, and may lie over an exit or a portal. A bird's colour is its id mod 4:
// red, green, blue, yellow.
inline constexpr char air = '.';
inline constexpr char ground = '#';
inline constexpr char spike = '|';
inline constexpr char exit = 'X';
inline constexpr char portal = 'O';
inline constexpr char water = '~';

inline constexpr int max_side = 64;
inline constexpr int max_birds = 8;
inline constexpr int max_fruit = 128;
inline constexpr int max_blocks = 64;

inline constexpr PieceKind bird_piece = PieceKind::actor;
inline constexpr PieceKind block_piece = PieceKind::object;
inline constexpr PieceKind fruit_piece = PieceKind::item;

/// The places of the options in `BoardSpec::counts`.
enum CountIndex : std::uint8_t { bird_count, bird_length, fruit_count, block_count, portal_pairs };

namespace event {

inline constexpr Events fall = 1;
inline constexpr Events push = 2;
inline constexpr Events portal = 4;
inline constexpr Events teamwork = 8;
inline constexpr Events rest_on_fruit = 16;
inline constexpr Events eat = 32;
/// A bird holds up a block.
inline constexpr Events carry = 64;

}  // namespace event

/// The commercial game's rules, or else the contest's, which have no pushing, blocks, portals or water.
class Snakebird final : public Game {
 public:
  explicit Snakebird(bool classic);

  [[nodiscard]] bool is_classic() const { return classic_; }

  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& board) const override;
  [[nodiscard]] std::unique_ptr<AnyExpander> expander(const Board& board) const override;
  [[nodiscard]] std::optional<Answer> solve(const Board& board, const Budget& budget,
                                            Want want) const override;
  [[nodiscard]] std::unique_ptr<Heuristic> heuristic(const Board& board) const override;
  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(const Board& board) const override;
  [[nodiscard]] Board canonical(const Board& board) const override;
  [[nodiscard]] std::span<const FileFormat* const> formats() const override;

 private:
  bool classic_;
};

const Snakebird& game(bool classic);

std::vector<Mechanic> mechanics(bool classic);

// The parts that replace the defaults.
std::shared_ptr<const Notation> make_notation(const Snakebird& game);
std::shared_ptr<const Inspector> make_inspector(const Snakebird& game);
std::shared_ptr<const Designer> make_designer(const Snakebird& game);
std::shared_ptr<const Artist> make_artist(const Snakebird& game);

}  // namespace levelsmith::snakebird
