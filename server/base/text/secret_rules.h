#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "base/text/redaction.h"

/// Says what a secret looks like. Only redaction.cpp uses this.
namespace wi {

/// Applies each rule of the table. The results are in no order, and may overlap.
std::vector<Secret> secrets_by_rules(std::string_view text);

/// For each match, calls `take` with the first group that matched, or with the whole if there are no groups.
void for_each_capture(const re2::RE2& pattern, std::string_view text,
                      const std::function<void(std::string_view)>& take);

/// True for a default or example password such as "postgres", which is an ordinary word in other places.
bool is_common_word(std::string_view value);

}  // namespace wi
