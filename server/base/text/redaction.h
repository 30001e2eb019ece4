#pragma once

#include <string>
#include <string_view>

namespace wi {

/// `text` with "[REDACTED]" for whatever looks like a key, a token or a password. It goes by looks alone:
/// paths, UUIDs and git's hashes stay, and so does a secret that reads like a word and has no telling name.
std::string redacted(std::string_view text);

}  // namespace wi
