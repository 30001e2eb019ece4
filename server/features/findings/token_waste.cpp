#include "features/findings/token_waste.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "features/usage/session_cost.h"

namespace wi::findings {
namespace {

/// Returns the cause that the person can do something about. A compaction or a pruning breaks the cache by
/// design.
std::string_view habit_behind(const usage::CacheBreak& cache_break) {
  const RequestChanges& changes = cache_break.call->changes;
  if (changes.compaction || changes.pruning) return "";
  const std::vector<std::string_view> causes = usage::causes_of(cache_break);
  return causes.empty() ? "" : causes.front();
}

void add_cache_breaks(const Evidence& evidence, std::vector<Finding>& findings) {
  constexpr std::int64_t kMinMissedTokens = 50'000;
  std::map<std::string_view, Finding> by_habit;
  for (const usage::CacheBreak& cache_break :
       usage::find_cache_breaks(evidence.session.records.calls, evidence.pricer)) {
    const ModelCall& call = *cache_break.call;
    const std::string_view habit = habit_behind(cache_break);
    if (habit.empty() || call.index < evidence.session.summary.inherited_call_count ||
        !evidence.period.contains(call.time))
      continue;
    Finding& finding = by_habit.try_emplace(habit, Finding{FindingKind::CacheBreak, habit}).first->second;
    ++finding.count;
    finding.waste.add({cache_break.missed_tokens, cache_break.extra_dollars.value_or(0),
                       cache_break.extra_dollars.has_value()});
    finding.occurrences.push_back({call.place, "", call.time});
  }
  for (auto& [habit, finding] : by_habit) {
    if (finding.waste.tokens >= kMinMissedTokens) findings.push_back(std::move(finding));
  }
}

/// A read after a compaction is not counted, since the model had lost the text.
void add_rereads(const Evidence& evidence, std::set<std::string_view>& named_calls,
                 std::vector<Finding>& findings) {
  constexpr std::int64_t kMinSpareTokens = 4000;
  std::map<std::pair<std::string_view, Digest>, std::size_t> held_until;
  std::map<std::string_view, std::vector<const ToolUse*>> rereads_by_file;
  for (const ToolUse* use : evidence.tool_calls) {
    if (use->access != FileAccess::Read || use->status != ToolStatus::Succeeded || !use->item_id) continue;
    const std::size_t first = evidence.first_call_after(*use);
    const auto [held, is_new] = held_until.try_emplace({use->file, use->digest});
    if (!is_new && first <= held->second && evidence.period.contains(use->time) &&
        !named_calls.contains(use->call_id))
      rereads_by_file[use->file].push_back(use);
    held->second = evidence.end_of_context(first);
  }
  for (const auto& [file, rereads] : rereads_by_file) {
    Finding finding{.kind = FindingKind::Reread,
                    .tool = rereads.front()->name,
                    .subject = std::string(file),
                    .count = std::ssize(rereads)};
    for (const ToolUse* use : rereads) {
      const std::size_t first = evidence.first_call_after(*use);
      finding.size_tokens += use->tokens;
      finding.waste.add(evidence.cost_of_carrying(use->tokens, first, evidence.end_of_context(first)));
      finding.occurrences.push_back(Occurrence::of(*use));
    }
    if (finding.size_tokens < kMinSpareTokens) continue;
    for (const ToolUse* use : rereads) named_calls.insert(use->call_id);
    findings.push_back(std::move(finding));
  }
}

void add_large_results(const Evidence& evidence, const std::set<std::string_view>& named_calls,
                       std::vector<Finding>& findings) {
  constexpr std::int64_t kMinTokens = 10'000;
  constexpr std::size_t kMinCalls = 10;
  constexpr std::int64_t kMinPercentOfPrompts = 15;
  for (const ToolUse* use : evidence.tool_calls) {
    if (use->tokens < kMinTokens || !evidence.period.contains(use->time) ||
        named_calls.contains(use->call_id))
      continue;
    const std::size_t first = evidence.first_call_after(*use);
    const std::size_t end = evidence.end_of_context(first);
    const Waste waste = evidence.cost_of_carrying(use->tokens, first, end);
    // A long session dilutes any one result, so the share is of the calls that carried it.
    if (end < first + kMinCalls ||
        waste.tokens < evidence.cost_of_calls(first, end).tokens / 100 * kMinPercentOfPrompts)
      continue;
    findings.push_back({.kind = FindingKind::LargeResult,
                        .tool = use->name,
                        .subject = use->subject,
                        .count = static_cast<std::int64_t>(end - first),
                        .size_tokens = use->tokens,
                        .waste = waste,
                        .occurrences = {Occurrence::of(*use)}});
  }
}

/// Returns "github" for "mcp__github__create_issue", and nothing for a tool that is built in.
std::string_view mcp_server_of(std::string_view tool) {
  constexpr std::string_view kPrefix = "mcp__";
  return tool.starts_with(kPrefix) ? tool.substr(0, tool.find("__", kPrefix.size())).substr(kPrefix.size())
                                   : "";
}

/// Every agent has built-in tools that most sessions never call, so those are named only if they weigh very
/// much.
void add_unused_tools(const Evidence& evidence, std::vector<Finding>& findings) {
  constexpr std::size_t kMinCalls = 10;
  constexpr std::int64_t kMinServerTokens = 2000;
  constexpr std::size_t kMinCallsForBuiltIn = 30;
  constexpr std::int64_t kMinBuiltInTokens = 10'000;
  constexpr std::int64_t kMinBuiltInPercent = 25;
  constexpr std::size_t kNamesShown = 5;

  // The schemas are those of the last request, and are known to have been sent only since they last changed.
  const std::size_t end = evidence.model_calls.size();
  std::size_t first = 0;
  for (std::size_t index = 0; index < end; ++index) {
    if (evidence.model_calls[index]->changes.tools) first = index;
  }
  if (end < first + kMinCalls || !evidence.period.contains(evidence.model_calls[first]->time)) return;

  std::set<std::string_view> used;
  for (const ToolUse& use : evidence.session.records.tool_uses) {
    const std::string_view server = mcp_server_of(use.name);
    used.insert(server.empty() ? use.name : server);
  }
  std::map<std::string_view, std::vector<const ToolSchema*>> unused_by_server;
  for (const ToolSchema& schema : evidence.session.records.window.tools) {
    const std::string_view server = mcp_server_of(schema.name);
    if (!used.contains(server.empty() ? schema.name : server)) unused_by_server[server].push_back(&schema);
  }
  for (auto& [server, schemas] : unused_by_server) {
    std::ranges::stable_sort(schemas, std::greater(), &ToolSchema::tokens);
    const ModelCall& call = *evidence.model_calls[first];
    Finding finding{.kind = FindingKind::UnusedTools,
                    .subject = std::string(server),
                    .count = std::ssize(schemas),
                    .occurrences = {{call.place, "", call.time}}};
    std::vector<std::string_view> names;
    for (const ToolSchema* schema : schemas) {
      finding.size_tokens += schema->tokens;
      if (names.size() < kNamesShown) names.push_back(schema->name);
    }
    finding.evidence = fmt::to_string(fmt::join(names, ", "));
    finding.waste = evidence.cost_of_carrying(finding.size_tokens, first, end);
    const bool is_heavy = end >= first + kMinCallsForBuiltIn && finding.size_tokens >= kMinBuiltInTokens &&
                          finding.waste.tokens >= evidence.prompt_tokens() / 100 * kMinBuiltInPercent;
    if (server.empty() ? is_heavy : finding.size_tokens >= kMinServerTokens)
      findings.push_back(std::move(finding));
  }
}

}  // namespace

std::vector<Finding> find_token_waste(const Evidence& evidence, std::span<const Finding> loops) {
  std::set<std::string_view> named_calls;
  for (const Finding& loop : loops) {
    for (const Occurrence& occurrence : loop.occurrences) named_calls.insert(occurrence.call_id);
  }
  std::vector<Finding> findings;
  add_cache_breaks(evidence, findings);
  add_rereads(evidence, named_calls, findings);
  add_large_results(evidence, named_calls, findings);
  add_unused_tools(evidence, findings);
  return findings;
}

}  // namespace wi::findings
