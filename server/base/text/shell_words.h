#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wi {

/// Splits a line as a shell would, by its spaces, quotes, backslashes and "~/". Throws std::invalid_argument,
/// whose message is the end of a sentence, for what only a shell could do.
std::vector<std::string> split_shell_words(std::string_view line);
/// For a shell.
std::string shell_quote(const std::string& word);

}  // namespace wi
