#pragma once

#include <optional>
#include <string_view>

#include "base/json.h"
#include "base/tree_walk.h"
#include "config/break_rule.h"
#include "session/event.h"
#include "session/place.h"
#include "session/tool_uses.h"

/// The pieces that several bodies share.
namespace wi::api {

Json tokens_json(const Tokens& tokens);
/// `{bytes, fileCount}`
Json amount_json(const Amount& amount);

/// `{entry, turn, step, callId}`. The entry is null before the first prompt.
Json place_json(const Place& place, std::string_view call_id = "");
inline Json place_json(const ToolUse& use) {
  return place_json(use.place, use.call_id);
}

/// Rounded to a ten-billionth, which drops the noise of summing and no real digit.
Json dollars_json(std::optional<double> dollars);

Json text_or_null(std::string_view text);
Json time_or_null(Time time);

/// By `BreakRule::kKeys`.
Json break_rule_json(const BreakRule& rule);

std::string_view access_name(FileAccess access);

}  // namespace wi::api
