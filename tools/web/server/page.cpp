#include "web/server/page.hpp"

#include "output/packs/web_page.hpp"

namespace levelsmith {

std::span<const EmbeddedFile> workbench_files();

std::string web::workbench_page() {
  PageFields fields{{"modules", import_map(player_files(), workbench_files())}};
  fields["style"] = file_named(player_files(), "base.css");
  for (const auto& [name, content] : workbench_files()) {
    if (name.ends_with(".css")) fields["style"] += content;
  }
  return filled_page(file_named(workbench_files(), "page.html"), fields);
}

}  // namespace levelsmith
