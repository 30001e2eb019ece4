#include "features/sessions/liveness.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>

#include "base/text/text.h"

namespace wi::sessions {
namespace {

using Project = std::pair<std::string_view, std::string>;

/// Letter case is ignored in a Windows path, whose drive letter comes in either case.
Project project_of(const SessionMetadata& metadata) {
  const bool has_drive = metadata.cwd.size() > 1 && metadata.cwd[1] == ':';
  return {metadata.agent, has_drive ? ascii_lowercase(metadata.cwd) : metadata.cwd};
}

Liveness evaluate_rules(const SessionActivity& activity, const SessionMetadata* newest, Time idle_before) {
  const SessionMetadata& metadata = *activity.metadata;
  if (metadata.is_subagent) return {LivenessRule::Subagent};
  if (activity.is_waiting && !activity.is_archived) return {LivenessRule::Waiting};
  if (activity.is_running) return {LivenessRule::Running};
  if (activity.is_archived) return {LivenessRule::Archived};
  if (activity.updated_at == 0 && metadata.is_readable) return {LivenessRule::Empty};
  if (activity.is_in_tool_call && (activity.written_at < idle_before || !activity.is_turn_open))
    return {LivenessRule::InToolCall};
  if (activity.written_at < idle_before) return {LivenessRule::Idle};
  if (metadata.is_cleared) return {LivenessRule::Cleared};
  if (activity.is_turn_open) return {LivenessRule::TurnOpen};
  if (newest != nullptr && newest != &metadata && newest->began_at > activity.updated_at)
    return {LivenessRule::Superseded, newest};
  return {LivenessRule::Recent};
}

/// The ids of the sessions that an agent itself reports as running or archived.
struct ReportedSessions {
  std::set<std::string> running;
  std::set<std::string> archived;
};

SessionStatus status_for(const SessionTree::Node& node, Time idle_before) {
  const LivenessRule rule = node.liveness.rule;
  if (!node.log->is_readable) return SessionStatus::Unreadable;
  if (rule == LivenessRule::Waiting)
    return node.work.wait->kind != WaitKind::Limit || node.activity.is_running ? SessionStatus::Running
                                                                               : SessionStatus::Active;
  if (rule == LivenessRule::Running || rule == LivenessRule::TurnOpen || rule == LivenessRule::InToolCall)
    return SessionStatus::Running;
  if (node.activity.is_archived) return SessionStatus::Archived;
  const bool is_abandoned = node.is_blank && !node.log->is_subagent && rule != LivenessRule::Recent;
  if (rule == LivenessRule::Empty || is_abandoned) return SessionStatus::Empty;
  const bool is_subagent_at_work =
      rule == LivenessRule::Subagent && node.log->is_turn_open && node.activity.written_at >= idle_before;
  return rule == LivenessRule::Recent || is_subagent_at_work ? SessionStatus::Active : SessionStatus::Idle;
}

/// Returns one result for each of the candidates, in their order.
std::vector<Liveness> decide_liveness(std::span<const SessionActivity> candidates, Time idle_before) {
  // A session can supersede others without being shown or having any usage: one that /clear has just opened
  // has none.
  std::map<Project, const SessionMetadata*> newest;
  for (const SessionActivity& activity : candidates) {
    const SessionMetadata& metadata = *activity.metadata;
    if (metadata.is_subagent || metadata.cwd.empty() || is_in_future(metadata.began_at)) continue;
    const SessionMetadata*& so_far = newest[project_of(metadata)];
    if (so_far == nullptr || metadata.began_at > so_far->began_at) so_far = &metadata;
  }

  std::vector<Liveness> results;
  results.reserve(candidates.size());
  for (const SessionActivity& activity : candidates) {
    results.push_back(evaluate_rules(activity, newest[project_of(*activity.metadata)], idle_before));
  }
  return results;
}

}  // namespace

SessionTree::SessionTree(std::vector<IndexedLog> logs, Time idle_before, WorkFinder& work_finder)
    : logs_(std::move(logs)) {
  std::map<const Agent*, ReportedSessions> reported;
  nodes_.reserve(logs_.size());
  for (const IndexedLog& log : logs_) {
    const Agent& agent = *log.source;
    if (!reported.contains(&agent)) reported[&agent] = {agent.running_sessions(), agent.archived_sessions()};
    nodes_.push_back({.log = &log,
                      .is_blank = log.is_blank,
                      .activity = {.metadata = &log,
                                   .written_at = written_at(log.status),
                                   .updated_at = plausible_time(log.updated_at, log.status),
                                   .is_running = reported[&agent].running.contains(log.id),
                                   .is_archived = reported[&agent].archived.contains(log.id),
                                   .is_turn_open = log.is_turn_open && agent.traits().marks_turn_ends}});
  }
  std::ranges::sort(nodes_, std::greater(),
                    [](const Node& node) { return std::tie(node.activity.updated_at, node.log->id); });
  link_subagents();
  for (Node& node : nodes_) {
    if (node.log->is_subagent || node.log->is_copy) continue;
    std::vector<const IndexedLog*> subagents(node.subagents.size());
    std::ranges::transform(node.subagents, subagents.begin(), &Node::log);
    node.work = work_finder.find(*node.log, subagents);
    node.activity.is_waiting = node.work.wait.has_value();
    node.activity.is_in_tool_call = node.work.is_in_tool_call();
  }

  std::vector<SessionActivity> candidates(nodes_.size());
  std::ranges::transform(nodes_, candidates.begin(), &Node::activity);
  const std::vector<Liveness> results = decide_liveness(candidates, idle_before);
  for (std::size_t index = 0; Node& node : nodes_) {
    node.liveness = results[index++];
    node.status = status_for(node, idle_before);
  }
}

/// A top-level session also takes on its subagents' times, since it is not idle while it waits for one.
void SessionTree::link_subagents() {
  std::unordered_map<std::string_view, Node*> by_id;
  for (Node& node : nodes_) by_id.emplace(node.log->id, &node);
  for (Node& node : nodes_) {
    Node* top = &node;
    int depth = 0;
    for (; top->log->is_subagent && !top->log->is_copy && depth < kMaxSubagentDepth; ++depth) {
      const auto parent = by_id.find(top->log->parent_id);
      if (parent == by_id.end()) break;
      top = parent->second;
    }
    if (depth == 0 || depth == kMaxSubagentDepth) continue;
    node.is_top_level = false;
    top->subagents.push_back(&node);
    if (node.log->is_internal) continue;
    top->is_blank = false;
    top->activity.written_at = std::max(top->activity.written_at, node.activity.written_at);
    top->activity.updated_at = std::max(top->activity.updated_at, node.activity.updated_at);
  }
}

}  // namespace wi::sessions
