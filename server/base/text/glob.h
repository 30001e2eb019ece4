#pragma once

#include <string>

namespace wi {

/// True if `text` matches a shell pattern with `*`, `?` and `[a-z]`. Slashes and leading dots are not
/// special.
bool matches_glob(const std::string& text, const std::string& pattern);

}  // namespace wi
