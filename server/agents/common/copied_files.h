#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wi {

/// Returns the name of the file that `name` is a copy of, if a sync program or a file manager made it. For
/// example, "a.sync-conflict-20260101-120000-ABCDEFG.jsonl" and "a (1).jsonl" both give "a.jsonl". A name
/// that may also be someone's own choice, as the second may, counts only if the original is in `folder`.
std::optional<std::string> original_of_copy(const std::string& folder, std::string_view name);

}  // namespace wi
