#include "history/roster.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

namespace wi {
namespace {

struct AgentsWord {
  std::set<std::string> running;
  std::set<std::string> archived;
};

Status status_for(const Roster::Member& member, Time idle_before) {
  const LiveRule rule = member.verdict.rule;
  if (!member.log->is_readable) return Status::Unreadable;
  if (rule == LiveRule::Running || rule == LiveRule::TurnOpen) return Status::Running;
  if (member.candidate.is_archived) return Status::Archived;
  if (rule == LiveRule::Empty) return Status::Empty;
  const bool is_subagent_at_work =
      rule == LiveRule::Subagent && member.log->is_turn_open && member.candidate.moved_at >= idle_before;
  return rule == LiveRule::Recent || is_subagent_at_work ? Status::Active : Status::Idle;
}

}  // namespace

Roster::Roster(std::vector<Shelved> logs, Time idle_before) : logs_(std::move(logs)) {
  std::map<const Agent*, AgentsWord> words;
  members_.reserve(logs_.size());
  for (const Shelved& log : logs_) {
    const Agent& agent = *log.source;
    if (!words.contains(&agent)) words[&agent] = {agent.running_sessions(), agent.archived_sessions()};
    members_.push_back({.log = &log,
                        .candidate = {.card = &log,
                                      .moved_at = log.status.modified_ms(),
                                      .updated_at = log.updated_at,
                                      .is_running = words[&agent].running.contains(log.id),
                                      .is_archived = words[&agent].archived.contains(log.id),
                                      .is_turn_open = log.is_turn_open && agent.traits().does_mark_turns}});
  }
  std::ranges::sort(members_, std::greater(),
                    [](const Member& member) { return std::tie(member.log->updated_at, member.log->id); });
  gather_families();

  std::vector<Candidate> candidates(members_.size());
  std::ranges::transform(members_, candidates.begin(), &Member::candidate);
  const std::vector<Verdict> verdicts = judge_liveness(candidates, idle_before);
  for (std::size_t index = 0; Member& member : members_) {
    member.verdict = verdicts[index++];
    member.status = status_for(member, idle_before);
  }
}

/// A session that waits for its subagent is still moving.
void Roster::gather_families() {
  std::unordered_map<std::string_view, Member*> by_id;
  for (Member& member : members_) by_id.emplace(member.log->id, &member);
  for (Member& member : members_) {
    Member* top = &member;
    int depth = 0;
    for (; top->log->is_subagent && !top->log->is_copy && depth < kDeepestSubagent; ++depth) {
      const auto parent = by_id.find(top->log->parent_id);
      if (parent == by_id.end()) break;
      top = parent->second;
    }
    if (depth == 0 || depth == kDeepestSubagent) continue;
    member.is_at_top = false;
    top->subagents.push_back(&member);
    top->candidate.moved_at = std::max(top->candidate.moved_at, member.candidate.moved_at);
    top->candidate.updated_at = std::max(top->candidate.updated_at, member.candidate.updated_at);
  }
}

}  // namespace wi
