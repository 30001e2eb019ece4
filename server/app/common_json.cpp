#include "app/common_json.h"

#include <array>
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

Json file_edits_json(const FileEdits& edits) {
  const auto line_json = [](const DiffLine& line) {
    constexpr std::array kKinds{"same", "removed", "added"};
    return Json::object({{"kind", kKinds[static_cast<std::size_t>(line.kind)]}, {"text", line.text}});
  };
  const auto file_json = [&](const FileChange& file) {
    return Json::object({{"name", file.name},
                         {"path", (edits.folder / file.name).native()},
                         {"created", !file.before},
                         {"diff", Json::array(file.diff(), line_json)}});
  };
  return Json::object({{"preview", edits.is_preview},
                       {"folder", text_or_null(edits.folder.native())},
                       {"files", Json::array(edits.files, file_json)}});
}

}  // namespace wi
