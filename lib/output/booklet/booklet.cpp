#include "output/booklet/booklet.hpp"

#include "output/booklet/booklet_pages.hpp"
#include "output/pictures/picture.hpp"

namespace levelsmith {

std::string pack_booklet(const Pack& pack, Extent paper) {
  using namespace booklet;
  const Rect sheet = Rect{0, 0, paper.width, paper.height}.inset(46);
  const Rect body{sheet.x, sheet.y + 42, sheet.width, sheet.height - 58};
  std::vector<Picture> pages{{paper, cover(pack, sheet), {}}};

  const auto add_section = [&](const std::string& heading, const std::vector<Page>& section) {
    for (const Page& page : section) {
      const auto draw = [=, &pack, number = std::to_string(pages.size() + 1)](Canvas& canvas) {
        canvas.text(heading, {sheet.x, sheet.y},
                    {.size = 17, .colour = ink, .bold = true, .max_width = sheet.width});
        canvas.stroke(Path().move({sheet.x, sheet.y + 27}).line({sheet.right(), sheet.y + 27}), {ink, 1.2});
        page(canvas);
        canvas.text(pack.title, {sheet.x, sheet.bottom()},
                    {.size = 8, .colour = quiet_ink, .max_width = sheet.width - 50});
        canvas.text(number, {sheet.right(), sheet.bottom()},
                    {.size = 8, .colour = quiet_ink, .align = Align::right});
      };
      pages.push_back({paper, draw, &page == &section.front() ? heading : ""});
    }
  };
  add_section("How to play", rules_pages(pack, body));
  for (std::size_t begin = 0, end = 1; end <= pack.levels.size(); ++end) {
    if (end < pack.levels.size() && !pack.opens_world(end)) continue;
    add_section(pack.worlds.empty() ? "Puzzles" : pack.worlds[begin], puzzle_pages(pack, begin, end, body));
    begin = end;
  }
  if (pack.shows_solutions) add_section("Solutions", solution_pages(pack, body));
  return pdf_bytes(pages, pack.title);
}

}  // namespace levelsmith
