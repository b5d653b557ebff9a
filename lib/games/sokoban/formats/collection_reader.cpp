// Shares out the text between a collection's boards: what is the header's, and what each level's.
#include <algorithm>
#include <span>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/playthrough.hpp"
#include "games/sokoban/formats/formats.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith::sokoban {
namespace {

using Remarks = std::span<const Remark>;

bool is_quoted(const Remark& remark) {
  const std::string& text = remark.key.value;
  return remark.is_words() && text.size() > 2 && text.front() == text.back() &&
         (text.front() == '\'' || text.front() == '"');
}

/// "Dull" is made of moves too.
bool could_be_title(const Remark& remark) {
  const std::string& text = remark.key.value;
  return remark.is_words() || (remark.key.name == "moves" && text.size() > 2 && text.size() <= 8 &&
                               text.front() < 'a' && text.find_first_not_of("lurd", 1) == std::string::npos);
}

bool is_play(const Remark& remark) {
  return (remark.key.name == "moves" || remark.key.name == "solution") && !remark.key.value.empty();
}

/// Several lines of words are notes, unless they are marked as a title by a `;`, quotes or a number.
bool is_prose(Remarks paragraph) {
  const auto first = std::ranges::find_if(paragraph, &Remark::is_words);
  if (std::ranges::count_if(paragraph, &Remark::is_words) < 2 || std::ranges::any_of(paragraph, is_quoted))
    return false;
  const std::string& words = first->key.value;
  const bool is_numbered = is_digit(words.back()) && std::ranges::count(words, ' ') <= 1;
  return !first->is_comment && !is_numbered;
}

/// Of two names or authors the last counts.
void note_key(const Key& key, Draft& draft) {
  if (key.name == "name" || key.name == "author") {
    const Key* earlier = draft.find_key(key.name);
    if (earlier != nullptr && key.is_blank()) return;
    std::erase_if(draft.keys, [&](const Key& other) { return other.name == key.name; });
  }
  draft.keys.push_back(key);
}

bool is_kept_key(const Remark& remark, const Syntax& syntax) {
  const std::string& name = remark.key.name;
  return !is_play(remark) &&
         (std::ranges::count(level_keys, name) > 0 || syntax.game_with_key(name) != nullptr);
}

/// The first words, unless a name in quotes follows them.
void note_title(Remarks remarks, Draft& draft) {
  for (const Remark& remark : remarks) {
    if (!could_be_title(remark) || !(is_quoted(remark) || draft.title.empty())) continue;
    const std::string_view words = remark.key.typed;
    draft.title = is_quoted(remark) ? words.substr(1, words.size() - 2) : words;
    draft.layout.title =
        remark.is_comment ? std::nullopt : std::optional(remark.key.line.span_of(draft.title));
  }
}

/// The words above moves belong to them.
void take_heading(const Key& words, Remark& moves) {
  moves.heading = words.value;
  moves.key = {moves.key.name, moves.key.value, words.line, words.typed.substr(words.typed.size()),
               moves.key.span().value};
}

Collection collection_of(Remarks header) {
  Collection collection;
  for (const Remark& remark : header) {
    const auto& [name, value, line, typed, long_value] = remark.key;
    if (name == "collection" || name == "name") {
      collection.title = valid_utf8(value);
    } else if (name == "author" || name == "email" || name == "url") {
      (name == "author" ? collection.author : name == "email" ? collection.email : collection.url) = value;
    } else if (name != "game" && !line.text.starts_with("::")) {
      const std::string_view text =
          name == "notes" ? value : trimmed(line.text.substr(line.text.starts_with(';') ? 1 : 0));
      collection.description.append(collection.description.empty() ? "" : "\n").append(valid_utf8(text));
    }
  }
  return collection;
}

class CollectionReader {
 public:
  explicit CollectionReader(Input& input) : input_(input), lines_(input.lines) {}

  std::optional<Entry> operator()() {
    const LineReader::Mark start = lines_.mark();
    const Gap above = take_gap(input_);
    if (above.end != Gap::End::board) {
      lines_.rewind(start);
      return std::nullopt;
    }
    Draft draft{.layout = {.format = &xsb_format()}};
    plays_.clear();
    take_text_above(above, draft);
    const Line first = lines_.next().value_or(Line{});
    draft.begin_at(first);
    add_rows(take_rows(first, input_), draft);
    draft.layout.whole = {first.offset, draft.layout.rows.back().end};
    take_text_below(draft);
    const Key* author = draft.find_key("author");
    if (input_.collection && (author == nullptr || author->is_blank()))
      draft.add_field("author", input_.collection->author, draft.start.line);
    std::vector<SavedGame> saved_games = choose_solution(draft);
    Entry entry = entry_of_board(draft, input_);
    entry.saved_games = std::move(saved_games);
    entry.collection = input_.collection;
    is_first_ = false;
    return entry;
  }

 private:
  void take_text_above(const Gap& gap, Draft& draft) {
    const Remarks all = gap.remarks;
    std::size_t first_own = gap.last_paragraph();
    // A title may stand above a paragraph of keys.
    if (first_own > 0 && all[first_own - 1].is_words() && gap.paragraph_of(first_own - 1) == first_own - 1 &&
        !could_be_title(all[first_own]))
      --first_own;
    if (is_first_ && !gap.touches_end && is_prose(all.subspan(first_own))) first_own = all.size();
    note_title(all.subspan(first_own), draft);
    std::vector<Remark> header;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Remark& remark = all[i];
      const bool is_own = !is_first_ || remark.is_level_key ||
                          (i >= first_own && (gap.touches_end || remark.key.name != "author"));
      if (is_own && remark.key.name == "solution" && is_play(remark)) {
        plays_.push_back(remark);
      } else if (is_own && is_kept_key(remark, input_.syntax)) {
        note_key(remark.key, draft);
      } else if (is_first_ && (i < first_own || !could_be_title(remark))) {
        header.push_back(remark);
      }
      if (remark.is_level_key) draft.begin_at(remark.key.line);
    }
    if (!header.empty()) input_.collection = std::make_shared<Collection>(collection_of(header));
  }

  void take_text_below(Draft& draft) {
    const LineReader::Mark below_board = lines_.mark();
    Gap gap = take_gap(input_);
    lines_.rewind(below_board);
    gap.remarks.resize(own_remarks(gap, draft));
    const Remarks own = gap.remarks;
    if (own.empty()) return;
    lines_.rewind(own.back().end);
    draft.layout.whole.end = std::max(own.back().key.span().whole.end, own.back().key.line.span().end);
    const bool is_title_below = !own.front().starts_paragraph && own.front().is_words() &&
                                draft.title.empty() && !heads_moves(own, 0);
    if (is_title_below) note_title(own.first(1), draft);
    const auto is_notes = [](const Remark& remark) { return remark.key.name == "notes"; };
    const bool takes_prose = draft.find_key("notes") == nullptr && std::ranges::none_of(own, is_notes);
    bool is_among_plays = false;
    for (std::size_t i = is_title_below ? 1 : 0; i < own.size(); ++i) {
      const Key& key = own[i].key;
      if (is_play(own[i])) {
        add_play(own, i);
        is_among_plays |= key.long_value || key.name == "moves";
      } else if (is_kept_key(own[i], input_.syntax)) {
        // A title or an author below moves is theirs, unless the level has yet to be named.
        if (key.name == "name" && draft.title.empty() && draft.find_key("name") == nullptr)
          is_among_plays = false;
        const bool is_the_plays =
            key.name == "name" || key.name == "author" || draft.find_key(key.name) != nullptr;
        if (!is_among_plays || !is_the_plays) note_key(key, draft);
        if (!is_among_plays) draft.layout.key_line = key.span().whole.end;
      } else if (takes_prose && !is_among_plays && !heads_moves(own, i) && is_note(gap, i)) {
        draft.keys.push_back({"notes", std::string(key.line.text), key.line, key.line.text});
      }
    }
  }

  static bool heads_moves(Remarks remarks, std::size_t index) {
    return index + 1 < remarks.size() && remarks[index + 1].key.name == "moves";
  }

  void add_play(Remarks own, std::size_t index) {
    Remark& play = plays_.emplace_back(own[index]);
    if (play.heading.empty() && index > 0 && own[index - 1].is_words())
      take_heading(own[index - 1].key, play);
    // Straight below the board, moves are neither a saved game nor a title.
    if (index == 0 && !play.starts_paragraph && !could_be_title(play)) play.key.name = "solution";
  }

  /// Words that have company in their paragraph, and are neither a comment nor some program's key.
  static bool is_note(const Gap& gap, std::size_t index) {
    const Remark& remark = gap.remarks[index];
    if (!remark.is_words() || remark.is_comment || split_key(remark.key.line.text)) return false;
    const auto says_something = [&](std::size_t i) {
      return !gap.remarks[i].key.value.empty() || !gap.remarks[i].key.name.empty();
    };
    return (index > 0 && !remark.starts_paragraph && says_something(index - 1)) ||
           (index + 1 < gap.remarks.size() && !gap.remarks[index + 1].starts_paragraph &&
            says_something(index + 1));
  }

  /// How many of the remarks below a board are that board's.
  std::size_t own_remarks(const Gap& gap, const Draft& draft) {
    const Remarks remarks = gap.remarks;
    if (gap.end == Gap::End::file || remarks.empty()) return remarks.size();
    std::size_t own = own_by_paragraphs(gap, draft);
    for (std::size_t i = 0; i < remarks.size(); ++i) {
      // A level file's keys stand above their board, unless they touch the one before.
      const std::size_t paragraph = gap.paragraph_of(i);
      if (remarks[i].is_level_key && remarks[paragraph].starts_paragraph &&
          !remarks[paragraph].key.line.text.starts_with("Title"))
        return std::min(own, paragraph);
      if (remarks[i].is_level_key && paragraph == gap.last_paragraph() && gap.touches_end)
        return std::min(own, i);
      if (i >= own && remarks[i].key.name == "moves" &&
          (!could_be_title(remarks[i]) || wins(remarks[i], draft)))
        own = i + 1;
    }
    return own;
  }

  std::size_t own_by_paragraphs(const Gap& gap, const Draft& draft) {
    const Remarks remarks = gap.remarks;
    const std::size_t last = gap.last_paragraph();
    const auto are_titles_above = [&] {
      return draft.find_key("name") != nullptr && is_last_board_untitled();
    };
    const Remark& first = remarks[last];
    // A paragraph that touches the next board is that one's, unless it starts as the text below a board does.
    const bool starts_as_own = !first.starts_paragraph || first.key.name == "solution" ||
                               (first.key.name == "name" && draft.find_key("name") == nullptr &&
                                (gap.end != Gap::End::board || !is_last_board_untitled()));
    if (gap.touches_end && starts_as_own) {
      const auto is_next_ones = [&](const Remark& remark) {
        return remark.key.name.empty() || could_be_title(remark) ||
               (remark.key.name == "name" && are_titles_above());
      };
      return std::ranges::find_if(remarks.subspan(last), is_next_ones) - remarks.begin();
    }
    if (!first.starts_paragraph) return remarks.size();
    const bool is_next_ones =
        gap.touches_end || first.key.name == "game" || (first.key.name == "name" && are_titles_above()) ||
        ((first.key.name.empty() || could_be_title(first)) && !is_prose(remarks.subspan(last)));
    return is_next_ones ? last : remarks.size();
  }

  /// Where a `Title:` stands apart from both boards, or touches both, the end of the file shows whose it is.
  bool is_last_board_untitled() {
    constexpr std::size_t most_bytes = std::size_t{4} << 20;
    if (is_last_untitled_) return *is_last_untitled_;
    std::string_view rest = lines_.ahead(most_bytes);
    is_last_untitled_ = false;
    while (!rest.empty() && rest.size() < most_bytes) {
      const std::size_t start = rest.find_last_of("\r\n") + 1;
      const std::string_view line = trimmed(rest.substr(start));
      const std::string key = split_key(line).value_or(KeyValue{}).key;
      is_last_untitled_ =
          is_row(input_.syntax.without_comment(line)) && line.find(wall) != std::string_view::npos;
      if (*is_last_untitled_ || key == "title" || key == "name") break;
      rest = rest.substr(0, std::max<std::size_t>(start, 1) - 1);
    }
    return *is_last_untitled_;
  }

  bool wins(const Remark& moves, const Draft& draft) {
    Draft trial{.start = draft.start, .rows = draft.rows};
    trial.add_field("solution", moves.key.value, draft.start.line);
    const Level level = entry_of_board(trial, input_).level;
    return level.given_solution && replay(game(), level.board, *level.given_solution).wins();
  }

  /// It is the first that is called a solution, or else the first that wins. Returns the others.
  std::vector<SavedGame> choose_solution(Draft& draft) {
    auto chosen = std::ranges::find_if(plays_, [](const Remark& play) {
      return play.key.name == "solution" &&
             (play.is_level_key || play.key.value.find_first_of("*[]{}") == std::string::npos);
    });
    if (chosen == plays_.end())
      chosen = std::ranges::find_if(plays_, [&](const Remark& play) { return wins(play, draft); });
    std::vector<SavedGame> others;
    for (auto play = plays_.begin(); play != plays_.end(); ++play) {
      if (play == chosen) {
        play->key.name = "solution";
        draft.keys.push_back(play->key);
      } else {
        others.push_back({valid_utf8(play->heading), play->key.value});
      }
    }
    return others;
  }

  Input& input_;
  LineReader& lines_;
  bool is_first_ = true;
  std::optional<bool> is_last_untitled_;
  /// The solutions and saved games of the level in hand.
  std::vector<Remark> plays_;
};

/// Whether only a collection would have such a remark. A level file's unknown keys are in lower case too.
bool shows_a_collection(const Remark& remark, bool has_level_keys) {
  const std::string& name = remark.key.name;
  if (name.empty()) return is_quoted(remark);
  if (remark.is_level_key || name == "other" || name == "url" || name == "email") return false;
  return is_play(remark) || remark.key.line.text.front() < 'a' || (!has_level_keys && name != "author");
}

/// The first board is in a level file if there are signs of that, and none of a collection.
bool is_in_level_file(const Gap& above, const Gap& below, const Input& input) {
  const bool has_level_keys = std::ranges::any_of(above.remarks, [](const Remark& remark) {
    return remark.is_level_key || remark.key.line.text.starts_with("author");
  });
  const auto tells = [&](const Remark& remark) { return shows_a_collection(remark, has_level_keys); };
  const auto names = [](const Remark& remark) { return remark.is_words() || remark.key.name == "name"; };
  const bool has_title_below = !has_level_keys && !below.remarks.empty() &&
                               below.remarks.front().is_words() && !below.remarks.front().starts_paragraph &&
                               std::ranges::none_of(above.remarks, names);
  if (has_title_below || std::ranges::any_of(above.remarks, tells) ||
      std::ranges::any_of(below.remarks, tells))
    return false;
  return has_level_keys ||
         (!input.collection && (input.is_level_file || lower_case(input.file).ends_with(".level") ||
                                std::ranges::any_of(below.remarks, &Remark::is_level_key)));
}

}  // namespace

bool opens_collection(Input& input) {
  LineReader& lines = input.lines;
  const bool is_other_game = input.forced_game != nullptr && input.forced_game != &game();
  if (is_other_game || lines.mark().lines_before < input.searched_lines) return false;
  const Gap above = take_gap(input);
  const int searched = lines.mark().lines_before + 1;
  bool opens = above.end == Gap::End::board;
  if (opens && !xsb_format().names(input.file)) {
    take_rows(lines.next().value_or(Line{}), input);
    opens = !is_in_level_file(above, take_gap(input), input);
  }
  if (!opens) input.searched_lines = searched;
  return opens;
}

EntrySource collection_reader(Input& input) {
  return CollectionReader(input);
}

}  // namespace levelsmith::sokoban
