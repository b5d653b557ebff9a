#include "cli/options/template_file.hpp"

#include "cli/arguments/whole_file.hpp"
#include "games/registry.hpp"

namespace levelsmith::cli {

BoardTemplate load_template(const std::string& file, const Game* game) {
  return read_template(read_whole_file(file, 1), file, all_games(), game);
}

}  // namespace levelsmith::cli
