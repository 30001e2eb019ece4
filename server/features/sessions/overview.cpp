#include "features/sessions/overview.h"

#include <fmt/format.h>

#include "app/common_json.h"
#include "app/resume_command.h"
#include "app/session_lookup.h"

namespace wi::sessions {
namespace {

Json forecast_json(const Forecast& forecast) {
  return Json::object({
      {"turnsLeft", forecast.turns_left},
      {"tokensPerTurn", forecast.tokens_per_turn},
      {"turnsMeasured", forecast.turns_measured},
      {"compactsAtTokens", forecast.compacts_at},
  });
}

}  // namespace

Json entry_json(const Session& session, const OutlineEntry& entry) {
  const bool is_undone = is_undone_entry(entry.index);
  return Json::object({
      {"index", entry.index},
      {"messageId", entry.message_id},
      {"time", entry.time},
      {"turn", entry.turn},
      {"summary", entry.summary},
      {"reply", entry.reply},
      {"toolCount", entry.tool_count},
      {"failedToolCount", entry.failed_tool_count},
      {"durationMs", entry.milliseconds},
      {"attachments", entry.attachments},
      {"compactions", entry.compactions},
      {"status", outcome_name(entry.outcome)},
      {"error", text_or_null(entry.error)},
      {"steered", entry.is_steered},
      {"inherited", !is_undone && entry.index < session.summary.inherited_entry_count},
      {"undone", is_undone},
      {"follows", entry.follows == kBeforeFirstPrompt ? Json(nullptr) : Json(entry.follows)},
      {"tokens", tokens_json(entry.tokens)},
  });
}

std::optional<Tokens> tokens_with_subagents(const SessionFamily& family) {
  Tokens sum = family.session.summary.own_tokens;
  for (const Session& subagent : family.subagents) {
    if (subagent.summary.about.unreadable_reason) return std::nullopt;
    sum = sum + subagent.summary.own_tokens;
  }
  return sum;
}

std::string_view outcome_name(TurnOutcome outcome) {
  switch (outcome) {
    case TurnOutcome::Open: return "open";
    case TurnOutcome::Completed: return "completed";
    case TurnOutcome::Failed: return "failed";
    case TurnOutcome::Interrupted: return "interrupted";
    case TurnOutcome::OutputLimit: return "output-limit";
    case TurnOutcome::Blocked: return "blocked";
  }
  return "open";
}

Json exported_session_json(const Session& session) {
  const SessionSummary& summary = session.summary;
  const AboutFold& about = summary.about;
  const event::SessionStarted start = about.start.value_or(event::SessionStarted{});
  const auto if_readable = [&](Json figure) {
    return about.why_no_figures() ? Json(nullptr) : std::move(figure);
  };
  return Json::object({
      {"id", session.id},
      {"agent", session.agent->name()},
      {"title", about.title},
      {"firstPrompt", about.first_prompt},
      {"cwd", about.cwd},
      {"model", about.model},
      {"createdAt", start.created_at},
      {"updatedAt", about.updated_at},
      {"parentId", start.parent_id},
      {"subagent", start.is_subagent},
      {"subagentName", about.subagent_name},
      {"internal", about.is_internal},
      {"readable", !about.unreadable_reason},
      {"hasTranscript", about.has_transcript()},
      {"agentStatus", session.agent->reported_status_of(session.id)},
      {"promptCount", if_readable(summary.entry_count)},
      {"undoneCount", if_readable(summary.undone_entry_count)},
      {"allTokens", if_readable(summary.tokens.total())},
      {"contextPercent", summary.context.percent()},
      {"warnings", Json::array(session.warnings, warning_json)},
      {"blindSpots", Json::array(session.agent->traits().blind_spots, &Warning::code)},
  });
}

Json session_json(const Session& session) {
  return exported_session_json(session).with({{"resumeCommand", ResumeCommand(session).line()}});
}

Json usage_json(const SessionFamily& family) {
  require_readable(family.session);
  const SessionSummary& summary = family.session.summary;
  const std::optional<Tokens> with_subagents = tokens_with_subagents(family);
  const auto if_known = [&](Json figure) {
    return summary.about.has_transcript() ? std::move(figure) : Json(nullptr);
  };
  return Json::object({
      {"tokens", if_known(tokens_json(summary.tokens))},
      {"totalTokens", if_known(summary.tokens.total_without_cache_writes())},
      {"allTokens", if_known(summary.tokens.total())},
      {"own", if_known(tokens_json(summary.own_tokens))},
      {"withSubagents", if_known(with_subagents ? tokens_json(*with_subagents) : Json(nullptr))},
      {"unprompted", if_known(tokens_json(summary.unprompted_tokens))},
      {"subagentCount", family.subagents.size()},
  });
}

Json context_json(const Session& session) {
  require_readable(session);
  const ContextFigures& context = session.summary.context;
  return Json::object({
      {"pressureTokens", context.pressure_tokens},
      {"projectedTokens", context.projected_tokens},
      {"contextWindow", context.window},
      {"contextWindowAssumed", context.is_window_assumed},
      {"percent", context.percent()},
      {"breakdown", Json::object({
                        {"systemTokens", context.system_tokens},
                        {"toolsTokens", context.tools_tokens},
                        {"messageTokens", context.message_tokens},
                    })},
      {"parts", Json::object({
                    {"systemTokens", context.system_tokens},
                    {"toolsTokens", context.tools_tokens},
                    {"promptTokens", context.message_parts.prompts},
                    {"injectedTokens", context.message_parts.injected},
                    {"replyTokens", context.message_parts.replies},
                    {"toolResultTokens", context.message_parts.tool_results},
                })},
      {"forecast", context.forecast ? forecast_json(*context.forecast) : Json(nullptr)},
  });
}

Json outline_json(const Session& session) {
  require_readable(session);
  const auto to_json = [&](const OutlineEntry& entry) { return entry_json(session, entry); };
  return Json::object(
      {{"entries", Json::array(session.records.entries, to_json)}, {"total", session.summary.entry_count}});
}

Json undone_outline_json(const Session& session) {
  require_readable(session);
  const auto to_json = [&](const OutlineEntry& entry) { return entry_json(session, entry); };
  return Json::object({{"entries", Json::array(session.records.undone_entries, to_json)},
                       {"total", session.summary.undone_entry_count}});
}

void write_overview(const SessionFamily& family, const std::function<void(std::string_view)>& write) {
  const Session& session = family.session;
  write(fmt::format(R"({{"session":{},"usage":{},"context":{},"outline":{{"entries":[)",
                    session_json(session).text(), usage_json(family).text(), context_json(session).text()));
  for (const OutlineEntry& entry : session.records.entries) {
    if (&entry != &session.records.entries.front()) write(",");
    write(entry_json(session, entry).text());
  }
  write(fmt::format(R"(],"total":{}}}}})", session.summary.entry_count));
}

}  // namespace wi::sessions
