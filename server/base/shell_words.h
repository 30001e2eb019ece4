#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wi {

/// Splits a line as a shell would, by its spaces, quotes, backslashes and "~/". Throws std::invalid_argument,
/// whose message is the end of a sentence, for what only a shell could do.
std::vector<std::string> words_of(std::string_view line);
/// For a shell.
std::string quoted_word(const std::string& word);

}  // namespace wi
