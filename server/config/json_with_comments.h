#pragma once

#include <string>
#include <string_view>

/// These functions prepare the text of a config file for parsing. The text may be malformed.
namespace wi {

std::string without_comments(std::string_view text);

/// Puts a space in place of the comma after the last item of an object or a list, which nlohmann-json 3.12
/// refuses. Every other byte keeps its position, so that an error names the right line.
std::string without_trailing_commas(std::string_view text);

}  // namespace wi
