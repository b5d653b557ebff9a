#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/program.hpp"

namespace levelsmith::test {

/// A place of a pack, as `pack` prints it.
struct Shipped {
  std::string id;
  /// Or its date.
  std::string world;

  friend bool operator==(const Shipped&, const Shipped&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Shipped& place) {
    return out << place.world << ':' << place.id.substr(0, 4);
  }
};
using Shipment = std::vector<Shipped>;

using Ids = std::vector<std::string>;
using Records = std::vector<nlohmann::json>;

/// A folder in which a designer runs the program.
class FolderTest : public testing::Test {
 protected:
  [[nodiscard]] ProgramResult shell(const std::string& script) const {
    return run_shell(script, {.folder = folder.path()});
  }

  std::string run(const std::string& arguments) const {  // NOLINT(modernize-use-nodiscard): it checks too
    const ProgramResult result = shell("levelsmith " + arguments);
    EXPECT_EQ(result.exit_code, 0) << arguments << '\n' << result.err;
    return result.out;
  }

  [[nodiscard]] static Records records_in(const std::string& lines) {
    Records parsed;
    for (const std::string& line : lines_of(lines)) parsed.push_back(nlohmann::json::parse(line));
    return parsed;
  }

  [[nodiscard]] Records records(const std::string& arguments) const {
    return records_in(run(arguments + " --format jsonl"));
  }

  [[nodiscard]] Ids ids(const std::string& arguments) const {
    Ids found;
    for (const auto& record : records(arguments)) found.push_back(record["id"]);
    return found;
  }

  [[nodiscard]] std::string file(std::string_view name) const { return read_file(folder.file(name)); }

  TempFolder folder;
};

/// One with a database of small mazes, and a recipe of three worlds of three.
class DesignerTest : public FolderTest {
 protected:
  DesignerTest() {
    run("generate --game laser-maze --size 6x6 --method random --no-polish --count 150");
    write_recipe("");
  }

  void write_recipe(const std::string& more_of_b, const std::string& name = "game.toml") const {
    folder.write(name, "game = 'laser-maze'\ncount = 3\n[[world]]\ntitle = 'A'\n[[world]]\n" +
                           (more_of_b.starts_with("title") ? more_of_b : "title = 'B'\n" + more_of_b) +
                           "\n[[world]]\ntitle = 'C'\n");
  }

  Shipment pack(const std::string& arguments) const {  // NOLINT(modernize-use-nodiscard): it checks too
    Shipment places;
    for (const auto& record : records_in(run("pack --format jsonl " + arguments)))
      places.push_back({record["id"], record.value("date", record.value("world", ""))});
    return places;
  }

  Shipment rebuild() const { return pack("--recipe game.toml"); }  // NOLINT(modernize-use-nodiscard)

  /// In a folder of their own, from the recipe and the lock file alone.
  Shipment colleague(const std::string& edits) const {  // NOLINT(modernize-use-nodiscard)
    EXPECT_EQ(shell("rm -rf far && mkdir far && cp game.* far").exit_code, 0);
    return pack("--recipe far/game.toml --db far/levels.db " + edits);
  }
};

}  // namespace levelsmith::test
