#pragma once

#include <string>
#include <string_view>

namespace wi {

/// Returns `text` with "[REDACTED]" in place of whatever looks like a key, a token or a password. It judges
/// by appearance only. Paths, UUIDs and git hashes stay, and so does a secret that looks like a word and does
/// not follow a name such as "password".
std::string redacted(std::string_view text);

}  // namespace wi
