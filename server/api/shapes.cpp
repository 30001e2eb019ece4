#include "api/shapes.h"

#include <cmath>

namespace wi::api {

Json tokens_json(const Tokens& tokens) {
  return Json::object({
      {"uncachedInputTokens", tokens.uncached_input},
      {"cacheReadTokens", tokens.cache_read},
      {"cacheWriteTokens", tokens.cache_write},
      {"outputTokens", tokens.output},
  });
}

Json amount_json(const Amount& amount) {
  return Json::object({{"bytes", amount.bytes}, {"fileCount", amount.files}});
}

Json place_json(const Place& place, std::string_view call_id) {
  return Json::object({
      {"entry", place.entry == kOpening ? Json(nullptr) : Json(place.entry)},
      {"turn", place.turn},
      {"step", place.step},
      {"callId", text_or_null(call_id)},
  });
}

Json dollars_json(std::optional<double> dollars) {
  constexpr double kScale = 1e10;
  return dollars ? Json(std::round(*dollars * kScale) / kScale) : Json(nullptr);
}

Json text_or_null(std::string_view text) {
  return text.empty() ? Json(nullptr) : Json(text);
}

Json time_or_null(Time time) {
  return time == 0 ? Json(nullptr) : Json(time);
}

Json break_rule_json(const BreakRule& rule) {
  return Json::object({
      {"gate", text_or_null(rule.gate)},
      {"tool", text_or_null(rule.tool)},
      {"match", text_or_null(rule.match)},
      {"path", text_or_null(rule.path)},
      {"contextOver", rule.context_over},
      {"costOver", rule.cost_over},
      {"repeats", rule.repeats},
      {"session", text_or_null(rule.session)},
      {"project", text_or_null(rule.project)},
      {"action", action_name(rule.action)},
      {"once", rule.is_once},
  });
}

std::string_view access_name(FileAccess access) {
  if (access == FileAccess::Created) return "created";
  return access == FileAccess::Changed ? "changed" : "read";
}

}  // namespace wi::api
