#pragma once

#include <string_view>

/// The program's own messages go to stderr, one line each, with control characters replaced.
namespace wi::log {

void info(std::string_view message);
void warning(std::string_view message);
void error(std::string_view message);

}  // namespace wi::log
