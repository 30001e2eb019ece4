#include "app/common_json.h"

#include <cmath>
#include <new>

namespace wi {

Error as_error(const std::exception& exception) {
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr)
    return {ErrorKind::Failed, "out-of-memory",
            "There is not enough memory for this. Raise the limit, or ask again."};
  const auto* error = dynamic_cast<const Error*>(&exception);
  return error != nullptr ? *error : Error(ErrorKind::Failed, "internal", exception.what());
}

Json error_json(const Error& error) {
  return Json::object({{"error", warning_json({error.code(), error.what()})}});
}

Json warning_json(const Warning& warning) {
  return Json::object({{"code", warning.code}, {"message", warning.message}});
}

Json tokens_json(const Tokens& tokens) {
  return Json::object({
      {"uncachedInputTokens", tokens.uncached_input},
      {"cacheReadTokens", tokens.cache_read},
      {"cacheWriteTokens", tokens.cache_write},
      {"outputTokens", tokens.output},
  });
}

Json disk_usage_json(const DiskUsage& disk_usage) {
  return Json::object({{"bytes", disk_usage.bytes}, {"fileCount", disk_usage.files}});
}

Json place_json(const Place& place, std::string_view call_id) {
  return Json::object({
      {"entry", place.entry == kBeforeFirstPrompt ? Json(nullptr) : Json(place.entry)},
      {"turn", place.turn},
      {"step", place.step},
      {"callId", text_or_null(call_id)},
  });
}

Json dollars_json(std::optional<double> dollars) {
  constexpr double kScale = 1e10;
  return dollars ? Json(std::round(*dollars * kScale) / kScale) : Json(nullptr);
}

Json time_or_null(Time time) {
  return time == 0 ? Json(nullptr) : Json(time);
}

Json bill_json(const Bill& bill) {
  return Json::object({
      {"usd", dollars_json(bill.dollars())},
      {"calls", bill.calls},
      {"unpricedCalls", bill.unpriced_calls},
      {"tokens", tokens_json(bill.tokens)},
  });
}

}  // namespace wi
