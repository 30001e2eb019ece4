#include "features/sessions/entries.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "app/common_json.h"
#include "app/session_lookup.h"
#include "base/text/text.h"
#include "features/sessions/overview.h"
#include "features/usage/session_cost.h"
#include "history/replay/full_entries.h"

namespace wi::sessions {
namespace {

std::string_view tool_status_name(ToolStatus status) {
  if (status == ToolStatus::Pending) return "pending";
  return status == ToolStatus::Failed ? "failed" : "succeeded";
}

Json truncated_text_json(const TruncatedText& truncated) {
  return Json::object(
      {{"text", truncated.text}, {"bytes", truncated.whole_bytes}, {"truncated", truncated.is_cut()}});
}

Json tool_json(const ToolUse& use, const TruncatedText& arguments) {
  return Json::object({
      {"name", text_or_null(use.name)},
      {"subject", text_or_null(use.subject)},
      {"arguments", truncated_text_json(arguments)},
      {"status", tool_status_name(use.status)},
      {"exitCode", use.exit_code},
      {"durationMs", use.milliseconds},
      {"tokens", use.item_id ? Json(use.tokens) : Json(nullptr)},
      {"nested", use.is_nested},
  });
}

Json part_json(const EntryPart& part) {
  return Json::object({
      {"kind", part_kind_name(part.kind)},
      {"time", part.time},
      {"place", part_place_json(part)},
      {"content", truncated_text_json(part.text)},
      {"attachments", part.attachments},
      {"source", text_or_null(part.source)},
      {"tool", part.use ? tool_json(*part.use, part.arguments) : Json(nullptr)},
  });
}

std::size_t parse_index(std::string_view text, std::string_view name, std::string_view allowed) {
  if (const std::optional<std::size_t> index = parse_count(text))
    return std::min<std::size_t>(*index, kMaxCount);
  throw Error(ErrorKind::BadInput, "bad-parameter",
              fmt::format(R"({} must be {}, not "{}".)", name, allowed, excerpt(text, 40)));
}

struct EntryRequest {
  std::int64_t index = kBeforeFirstPrompt;
  bool is_all_whole = false;          ///< True if no part's text is to be truncated.
  std::set<std::size_t> whole_parts;  ///< The parts with these indexes are not truncated.
};

EntryRequest parse_entry_request(const std::string& index, const std::string& whole) {
  EntryRequest request{.is_all_whole = ascii_lowercase(whole) == "all"};
  if (const std::optional<std::size_t> below_zero =
          index.starts_with('-') ? parse_count(index.substr(1)) : std::nullopt;
      below_zero > 1) {
    request.index = -static_cast<std::int64_t>(std::min<std::size_t>(*below_zero, kMaxCount));
  } else if (ascii_lowercase(index) != "start") {
    request.index =
        static_cast<std::int64_t>(parse_index(index, "An entry", R"(its index from 0, or "start")"));
  }
  if (request.is_all_whole) return request;
  for (const std::string_view part : split(whole, ',')) {
    request.whole_parts.insert(
        parse_index(trim(part), R"("whole")", R"("all", or parts' indexes such as 2,5)"));
  }
  return request;
}

Error entry_not_found(std::int64_t index, const SessionSummary& summary) {
  const std::string has = is_undone_entry(index) ? fmt::format("{} undone, counted down from {}",
                                                               summary.undone_entry_count, kFirstUndoneEntry)
                                                 : fmt::format("{}, counted from 0", summary.entry_count);
  return {ErrorKind::NotFound, "entry-not-found",
          fmt::format("There is no entry {}: the session has {}.", index, has)};
}

}  // namespace

std::string_view part_kind_name(PartKind kind) {
  switch (kind) {
    case PartKind::Prompt: return "prompt";
    case PartKind::Injected: return "injected";
    case PartKind::Reasoning: return "reasoning";
    case PartKind::Reply: return "reply";
    case PartKind::Tool: return "tool";
    case PartKind::Compaction: return "compaction";
    case PartKind::Failure: return "failure";
    case PartKind::Answer: return "answer";
    case PartKind::Subagent: return "subagent";
    case PartKind::Turn: break;
  }
  return "turn";
}

Json part_place_json(const EntryPart& part) {
  return part.use ? place_json(*part.use) : place_json(part.place, part.call_id);
}

Json read_entry(Service& service, const std::string& id, const std::string& index,
                const Parameters& parameters) {
  const auto request = parse_entry_request(index, parameters.text("whole").value_or(""));
  const bool is_undone = is_undone_entry(request.index);
  ReadOptions options{.calls_of_entry = request.index};
  if (request.index >= 0) options.outline = {static_cast<std::size_t>(request.index), 1};
  if (is_undone) options.undone = {static_cast<std::size_t>(kFirstUndoneEntry - request.index), 1};
  const Session session = service.history()->session(id, options);
  require_readable(session);
  const std::vector<OutlineEntry>& found =
      is_undone ? session.records.undone_entries : session.records.entries;
  if (request.index != kBeforeFirstPrompt && found.empty())
    throw entry_not_found(request.index, session.summary);

  const OutlineEntry* const entry = found.empty() ? nullptr : &found.front();
  const FullEntry full_entry = read_full_entry(
      *session.agent, session.log, session.summary.undone_lines, entry,
      [&](std::size_t part) { return request.is_all_whole || request.whole_parts.contains(part); });
  Pricer pricer = usage::pricer_for(session, service.prices());
  return full_entry_json(full_entry, session, entry, report_cost(session.records.calls, 0, pricer).prompted);
}

Json full_entry_json(const FullEntry& full_entry, const Session& session, const OutlineEntry* entry,
                     const Bill& bill) {
  return Json::object({
      {"entry", entry != nullptr ? entry_json(session, *entry) : Json(nullptr)},
      {"cost", entry != nullptr ? bill_json(bill) : Json(nullptr)},
      {"parts", Json::array(full_entry.parts, part_json)},
  });
}

}  // namespace wi::sessions
