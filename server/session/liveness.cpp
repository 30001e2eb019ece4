#include "session/liveness.h"

#include <map>
#include <utility>

#include "base/text.h"

namespace wi {
namespace {

using Project = std::pair<std::string_view, std::string>;

/// Windows gives one folder a drive letter in either case.
Project project_of(const Card& card) {
  const bool has_drive = card.cwd.size() > 1 && card.cwd[1] == ':';
  return {card.agent, has_drive ? ascii_lowercase(card.cwd) : card.cwd};
}

Verdict judge(const Candidate& candidate, const Card* newest, Time idle_before) {
  const Card& card = *candidate.card;
  if (card.is_subagent) return {LiveRule::Subagent};
  if (candidate.is_running) return {LiveRule::Running};
  if (candidate.is_archived) return {LiveRule::Archived};
  if (candidate.updated_at == 0 && card.is_readable) return {LiveRule::Empty};
  if (candidate.moved_at < idle_before) return {LiveRule::Idle};
  if (card.is_cleared) return {LiveRule::Cleared};
  if (candidate.is_turn_open) return {LiveRule::TurnOpen};
  if (newest != nullptr && newest != &card && newest->began_at > candidate.updated_at)
    return {LiveRule::Superseded, newest};
  return {LiveRule::Recent};
}

}  // namespace

std::vector<Verdict> judge_liveness(std::span<const Candidate> candidates, Time idle_before) {
  // The newer one need not be shown itself, nor have any usage: a session that /clear has just opened has
  // none.
  std::map<Project, const Card*> newest;
  for (const Candidate& candidate : candidates) {
    const Card& card = *candidate.card;
    if (card.is_subagent || card.cwd.empty()) continue;
    const Card*& so_far = newest[project_of(card)];
    if (so_far == nullptr || card.began_at > so_far->began_at) so_far = &card;
  }

  std::vector<Verdict> verdicts;
  verdicts.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    verdicts.push_back(judge(candidate, newest[project_of(*candidate.card)], idle_before));
  }
  return verdicts;
}

}  // namespace wi
