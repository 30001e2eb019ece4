#include "api/session_list.h"

#include <algorithm>
#include <utility>

#include "api/cost.h"
#include "api/filters.h"
#include "api/sessions.h"
#include "api/shapes.h"

namespace wi::api {
namespace {

using Member = Roster::Member;

/// In the order of `Status`.
std::vector<std::string_view> status_names() {
  return {"running", "active", "idle", "archived", "empty", "unreadable"};
}

/// Makes rows at one moment, with one set of prices.
class Lister {
 public:
  Lister(Service& service, Patience patience)
      : config(service.config()), history_(service.history()), pricer_(pricer_for(config->settings)) {
    std::vector<Shelved> sessions = history_->library().sessions(patience);
    if (patience == Patience::WaitForAll) history_->forget_vanished(sessions);
    now = milliseconds_now();
    roster = std::make_unique<const Roster>(std::move(sessions),
                                            now - (Time{60000} * config->settings.idle_minutes));
  }

  /// Adds none for a log that has gone since the roster was made, as its figures may have gone with it.
  bool add_row(const Member& member, bool is_nested, std::vector<Listed>& rows) {
    Listed listed = row(member, is_nested);
    if (!member.log->source->status_of_log(member.log->log)) return false;
    rows.push_back(std::move(listed));
    return true;
  }

  std::shared_ptr<const Config> config;
  std::unique_ptr<const Roster> roster;
  Time now = 0;

 private:
  Listed row(const Member& member, bool is_nested) {
    std::unordered_set<CallKey> billed;
    const auto own_row = [&](const Member& each) {
      return Listed{&each, history_->skimmed(*each.log), own_bill(each, billed), each.log->status.size};
    };
    Listed listed = own_row(member);
    if (!listed.session.summary.about.has_transcript())
      listed.bytes = member.log->source->artifact_bytes_of(member.log->id);
    for (const Member* subagent : member.subagents) {
      listed.cost.add(is_nested ? listed.subagents.emplace_back(own_row(*subagent)).cost
                                : own_bill(*subagent, billed));
      listed.bytes += subagent->log->status.size;
    }
    return listed;
  }

  Bill own_bill(const Member& member, std::unordered_set<CallKey>& billed) {
    return history_->library().surveyor().ledger(*member.log).own_bill(pricer_, billed);
  }

  std::shared_ptr<History> history_;
  Pricer pricer_;
};

void sort_by_family_activity(std::vector<const Member*>& members) {
  std::ranges::stable_sort(members, std::greater(),
                           [](const Member* member) { return member->candidate.updated_at; });
}

Json listed_json(const Listed& listed) {
  const Member& member = *listed.member;
  const ContextFigures& context = listed.session.summary.context;
  return session_json(listed.session)
      .with({
          {"status", status_name(member.status)},
          {"project", text_or_null(project_name(member.log->cwd))},
          {"lastActivityAt", time_or_null(member.candidate.updated_at)},
          {"cost", listed.session.summary.about.why_no_figures() ? Json(nullptr) : bill_json(listed.cost)},
          {"contextTokens", context.projected_tokens},
          {"contextWindow", context.window},
          {"contextWindowAssumed", context.is_window_assumed},
          {"sizeBytes", listed.bytes},
          {"subagentCount", member.subagents.size()},
          {"subagents", Json::array(listed.subagents, listed_json)},
      });
}

Json candidate_json(const Member* member) {
  const Shelved& log = *member->log;
  const Card* const newer = member->verdict.superseded_by;
  return Json::object({
      {"id", log.id},
      {"agent", log.agent},
      {"title", text_or_null(log.title)},
      {"cwd", text_or_null(log.cwd)},
      {"verdict", member->verdict.is_shown() ? "SHOW" : "HIDE"},
      {"rule", rule_name(member->verdict.rule)},
      {"createdAt", time_or_null(log.began_at)},
      {"updatedAt", time_or_null(member->candidate.updated_at)},
      {"movedAt", member->candidate.moved_at},
      {"supersededBy", newer != nullptr ? Json(newer->id) : Json(nullptr)},
      {"supersededAt", newer != nullptr ? Json(newer->began_at) : Json(nullptr)},
  });
}

}  // namespace

std::string_view status_name(Status status) {
  return status_names()[static_cast<std::size_t>(status)];
}

std::string_view rule_name(LiveRule rule) {
  switch (rule) {
    case LiveRule::Subagent: return "subagent";
    case LiveRule::Running: return "running";
    case LiveRule::Archived: return "archived";
    case LiveRule::Empty: return "empty";
    case LiveRule::Idle: return "idle";
    case LiveRule::Cleared: return "cleared";
    case LiveRule::TurnOpen: return "turn-open";
    case LiveRule::Superseded: return "superseded";
    case LiveRule::Recent: break;
  }
  return "recent";
}

SessionList list_sessions(Service& service, const Parameters& parameters) {
  const SessionFilter filter(parameters);
  const std::optional<std::size_t> status = parameters.choice("status", status_names());
  const Page page = parameters.page();
  SessionList list{.is_nested = parameters.flag("nested", false)};
  Lister lister(service, parameters.flag("wait", true) ? Patience::WaitForAll : Patience::TakeWhatIsReady);

  for (std::size_t each = 0; each < status_names().size(); ++each) list.counts[static_cast<Status>(each)] = 0;
  std::vector<const Member*> members;
  for (const Member& member : lister.roster->members()) {
    if ((list.is_nested && !member.is_at_top) || !filter.accepts(*member.log)) continue;
    ++list.counts[member.status];
    if (!status || member.status == static_cast<Status>(*status)) members.push_back(&member);
  }
  if (list.is_nested) sort_by_family_activity(members);

  list.total = members.size();
  for (const Member* member : page.of(members)) {
    if (lister.add_row(*member, list.is_nested, list.rows)) continue;
    --list.total;
    --list.counts[member->status];
  }
  list.roster = std::move(lister.roster);
  return list;
}

Json sessions_json(const SessionList& list) {
  std::map<std::string_view, std::size_t> counts;
  for (const auto& [status, count] : list.counts) counts[status_name(status)] = count;
  return Json::object({
      {"sessions", Json::array(list.rows, listed_json)},
      {"total", list.total},
      {"counts", Json::object(counts, std::identity())},
  });
}

ActiveList list_active(Service& service, const Parameters& parameters) {
  const SessionFilter filter(parameters);
  const bool explains = parameters.flag("explain", false);
  const Page page = parameters.page();
  Lister lister(service, Patience::WaitForAll);

  std::vector<const Member*> candidates;
  for (const Member& member : lister.roster->members()) {
    if (filter.accepts(*member.log)) candidates.push_back(&member);
  }
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Member* member) { return member->candidate.moved_at; });

  ActiveList list{.candidate_count = candidates.size(),
                  .now = lister.now,
                  .idle_minutes = lister.config->settings.idle_minutes};
  for (const Member* member : candidates) {
    if (member->verdict.is_shown()) lister.add_row(*member, /*is_nested=*/false, list.rows);
  }
  if (explains) list.candidates.emplace(page.of(candidates).begin(), page.of(candidates).end());
  list.roster = std::move(lister.roster);
  return list;
}

Json active_json(const ActiveList& list) {
  return Json::object({
      {"sessions", Json::array(list.rows, listed_json)},
      {"total", list.rows.size()},
      {"now", list.now},
      {"idleMinutes", list.idle_minutes},
      {"candidates", list.candidates ? Json::array(*list.candidates, candidate_json) : Json(nullptr)},
      {"candidateCount", list.candidate_count},
  });
}

}  // namespace wi::api
