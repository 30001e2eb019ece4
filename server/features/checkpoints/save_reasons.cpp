#include "features/checkpoints/save_reasons.h"

namespace wi::checkpoints {

std::vector<SaveReason> reasons_to_save(const SessionFacts& facts, const Marks& marks,
                                        const CheckpointSettings& settings) {
  std::vector<SaveReason> reasons;
  const auto check = [&](Tier tier, std::string_view code, auto value, int threshold) {
    if (threshold > 0 && static_cast<double>(value) >= threshold)
      reasons.push_back({tier, code, static_cast<double>(value), threshold});
  };
  // Once for each context, or a nearly full one would be archived after every turn.
  if (marks.pressed_context != facts.context_number)
    check(Tier::Archive, "context-pressure", facts.context_percent.value_or(0),
          settings.archive_context_percent);
  check(Tier::Archive, "tool-calls", facts.tool_calls() - marks.calls_at_archive,
        settings.archive_tool_calls);
  check(Tier::Full, "tool-calls", facts.tool_calls() - marks.calls_at_full, settings.full_tool_calls);
  check(Tier::Quick, "todo-finished", facts.finished_todos - marks.finished_todos, settings.quick_todos);
  return reasons;
}

Marks marks_after(Tier tier, const SessionFacts& facts, Marks marks, const CheckpointSettings& settings) {
  marks.finished_todos = facts.finished_todos;
  if (tier == Tier::Quick) return marks;
  marks.calls_at_full = facts.tool_calls();
  if (tier == Tier::Full) return marks;
  marks.calls_at_archive = facts.tool_calls();
  if (facts.context_percent >= settings.archive_context_percent) marks.pressed_context = facts.context_number;
  return marks;
}

}  // namespace wi::checkpoints
