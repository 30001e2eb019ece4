#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wi {

/// Splits a line into words as a shell would, handling spaces, quotes, backslashes and "~/". Throws
/// std::invalid_argument if the line is empty, has an unclosed quote or needs a real shell. The message is a
/// clause for the caller to put in a sentence.
std::vector<std::string> split_shell_words(std::string_view line);
/// Quotes `word` for a POSIX shell, unless it is safe without quotes.
std::string shell_quote(const std::string& word);

}  // namespace wi
