#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/error.h"

namespace wi {

Error session_not_found(std::string_view id);

/// The one of `ids` that is `typed`, or else starts or ends with it. Throws `ambiguous-id`, with the
/// candidates.
std::optional<std::string> match_id(std::string_view typed, const std::set<std::string_view>& ids);
/// As `match_id`, and throws `session-not-found`.
std::string complete_id(std::string_view typed, const std::set<std::string_view>& ids);

}  // namespace wi
