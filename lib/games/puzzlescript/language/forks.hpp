#pragma once

#include <string_view>

namespace levelsmith::puzzlescript {

/// For a word that has no meaning where it stands: throws `ScriptError` if a fork of the language has it.
void refuse_fork_word(std::string_view word, int line);

}  // namespace levelsmith::puzzlescript
