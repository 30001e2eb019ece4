#pragma once

#include <string>
#include <string_view>

#include "features/findings/finding.h"

/// These functions put findings into English. The panel has its own words, in both its languages.
namespace wi::findings {

/// Says in a sentence what happened.
std::string message_of(const Finding& finding);
/// Says what the person can do about it.
std::string_view advice_for(const Finding& finding);
/// Returns words that follow "went to", such as "cache breaks after pauses".
std::string_view label_of(FindingKind kind, std::string_view cause);

}  // namespace wi::findings
