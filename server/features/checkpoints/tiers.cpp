#include "features/checkpoints/tiers.h"

namespace wi::checkpoints {

std::vector<std::string_view> tier_names() {
  return {"quick", "full", "archive"};
}

std::string_view tier_name(Tier tier) {
  return tier_names()[static_cast<std::size_t>(tier)];
}

std::vector<SaveReason> reasons_to_save(const SessionFacts& facts, const SaveCounters& counters,
                                        const CheckpointSettings& settings) {
  std::vector<SaveReason> reasons;
  const auto check = [&](Tier tier, std::string_view code, auto value, int threshold) {
    if (threshold > 0 && static_cast<double>(value) >= threshold)
      reasons.push_back({tier, code, static_cast<double>(value), threshold});
  };
  // Pressure counts once for each context, or a nearly full one would be archived after every turn.
  if (counters.archived_context != facts.context_number)
    check(Tier::Archive, "context-pressure", facts.context_percent.value_or(0),
          settings.archive_context_percent);
  check(Tier::Archive, "tool-calls", facts.tool_calls() - counters.calls_at_archive,
        settings.archive_tool_calls);
  check(Tier::Full, "tool-calls", facts.tool_calls() - counters.calls_at_full, settings.full_tool_calls);
  check(Tier::Quick, "todo-finished", facts.finished_todos - counters.finished_todos, settings.quick_todos);
  return reasons;
}

SaveCounters counters_after(Tier tier, const SessionFacts& facts, SaveCounters counters,
                            const CheckpointSettings& settings) {
  counters.finished_todos = facts.finished_todos;
  if (tier == Tier::Quick) return counters;
  counters.calls_at_full = facts.tool_calls();
  if (tier == Tier::Full) return counters;
  counters.calls_at_archive = facts.tool_calls();
  if (facts.context_percent >= settings.archive_context_percent)
    counters.archived_context = facts.context_number;
  return counters;
}

}  // namespace wi::checkpoints
