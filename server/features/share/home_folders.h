#pragma once

#include <string_view>
#include <vector>

namespace wi::share {

/// Returns the parts of `text` that stand for NAME in /Users/NAME, /home/NAME and C:\Users\NAME, and in
/// -Users-NAME-project, which is how Claude Code names a project's folder.
std::vector<std::string_view> home_names_in(std::string_view text);

/// True for a name such as "root" or "dev", which identifies nobody and is common in ordinary text.
bool is_ordinary_name(std::string_view name);

}  // namespace wi::share
