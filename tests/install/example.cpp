#include <iostream>
#include <levelsmith/levelsmith.hpp>

namespace ls = levelsmith::api;

int main() {
  try {
    const ls::Level level = ls::read(">R..X\n#####\n").front();
    std::cout << "solve: " << ls::solve(level).solution << '\n';
    std::cout << "rate: " << ls::rate(level).band << '\n';

    ls::Recipe recipe;
    recipe.game = "laser-maze";
    recipe.count = 3;
    recipe.length.low = 20;
    std::cout << "generate: " << ls::generate(recipe).size() << '\n';

    ls::Query longest;
    longest.sort = {"length:desc"};
    longest.limit = 1;
    ls::query("levels.db", longest,
              [](const ls::RatedLevel& found) { std::cout << "query: " << found.level.id << '\n'; });
  } catch (const ls::Error& error) {
    std::cout << "error: " << error.what() << '\n';
    return 1;
  }
}
