#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/error.h"

namespace wi {

Error session_not_found(std::string_view id);

/// Returns the id that equals `typed`, or else the one that starts or ends with it, or nothing. Throws
/// `ambiguous-id`, which lists the candidates, if several do.
std::optional<std::string> match_id(std::string_view typed, const std::set<std::string_view>& ids);
/// Returns what `match_id` finds. Throws `session-not-found` if it finds nothing.
std::string complete_id(std::string_view typed, const std::set<std::string_view>& ids);

}  // namespace wi
