#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <vector>

#include "games/puzzlescript/fast/machine.hpp"
#include "games/puzzlescript/plain/interpreter.hpp"

namespace levelsmith::puzzlescript {

/// Explores a level with the plain engine, decoration and all, and expects the same of every move from the
/// fast one. Returns the moves that lead on.
inline std::size_t expect_engines_to_agree(const Rulebook& rules, const LevelText& level,
                                           std::size_t most_positions,
                                           Decoration decoration = Decoration::cut) {
  Interpreter interpreter(rules);
  std::vector<Position> positions{lay_out(rules.script, level.rows)};
  if (interpreter.start(positions.front()).kind != Ending::Kind::playing) return 0;
  const Program program(rules, positions.front(), decoration);
  const std::size_t words = program.key_bits / word_bits + 1;
  const auto key_of = [&](const Position& position) {
    std::vector<std::uint64_t> key(words);
    program.pack(position, key.data());
    return key;
  };

  std::set<std::vector<Value>> seen{positions.front().values};
  std::vector<std::uint64_t> keys;
  std::vector<std::uint64_t> successors;
  std::vector<MoveSets> sets;
  while (sets.size() < std::min(positions.size(), most_positions)) {
    const Position from = positions[sets.size()];
    const std::vector<std::uint64_t> key = key_of(from);
    EXPECT_EQ(key_of(program.unpack(key.data())), key);
    keys.insert(keys.end(), key.begin(), key.end());
    MoveSets& moves = sets.emplace_back();
    for (std::size_t control = 0; control < control_keys.size(); ++control) {
      Position to = from;
      const Ending::Kind kind = interpreter.press(to, control_keys[control]).kind;
      if (kind == Ending::Kind::won) moves.add(1U << control, Outcome::won);
      if (kind >= Ending::Kind::restarted) moves.add(1U << control, Outcome::lost);
      if (kind != Ending::Kind::playing) continue;
      if (const std::vector<std::uint64_t> next = key_of(to); next != key) {
        moves.add(1U << control, Outcome::playing);
        successors.insert(successors.end(), next.begin(), next.end());
      }
      if (seen.insert(to.values).second) positions.push_back(std::move(to));
    }
  }

  std::vector<MoveSets> fast_sets(sets.size());
  std::vector<std::uint64_t> fast_successors(keys.size() * control_keys.size());
  const std::size_t count = make_machine(program)->expand(keys.data(), sets.size(), words, fast_sets.data(),
                                                          fast_successors.data());
  fast_successors.resize(count * words);
  EXPECT_TRUE(fast_successors == successors);
  EXPECT_TRUE(std::ranges::equal(fast_sets, sets, [](const MoveSets& a, const MoveSets& b) {
    return a.playing == b.playing && a.winning == b.winning && a.losing == b.losing;
  }));
  return count;
}

}  // namespace levelsmith::puzzlescript
