#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/sessions/liveness.h"

namespace wi::sessions {

std::string_view status_name(SessionStatus status);
std::string_view rule_name(LivenessRule rule);

struct ListRow {
  const SessionTree::Node* node = nullptr;
  Session session;
  Bill cost;                ///< The cost includes the subagents'.
  std::uint64_t bytes = 0;  ///< The size on disk includes the subagents' logs.
  std::size_t subagent_count = 0;
  std::vector<ListRow> subagents;  ///< Only a nested list fills this.
};

struct SessionList {
  std::unique_ptr<const SessionTree> tree;
  std::vector<ListRow> rows;
  std::size_t total = 0;
  std::map<SessionStatus, std::size_t> counts;  ///< They are taken before the filter by status.
  std::size_t hidden_count = 0;                 ///< This many more would be listed with `all`.
  bool is_nested = false;
};

/// Returns every session as the list sees it now.
std::unique_ptr<const SessionTree> tree_of_all(Service& service);

/// Reads the parameters `agent`, `project`, `status`, `all`, `nested`, `wait`, `offset` and `limit`.
SessionList list_sessions(Service& service, const Parameters& parameters);
Json sessions_json(const SessionList& list);

struct ActiveList {
  std::unique_ptr<const SessionTree> tree;
  std::vector<ListRow> rows;
  /// With `explain`, this lists the sessions that were considered, the most recently written first.
  std::optional<std::vector<const SessionTree::Node*>> candidates;
  std::size_t candidate_count = 0;
  Time now = 0;
  int idle_minutes = 0;

  std::int64_t waiting_count() const;
};

/// The waiting sessions come first, the longest wait at the top.
/// Reads the parameters `agent`, `project` and `explain`. `offset` and `limit` apply only to the candidates.
ActiveList list_active(Service& service, const Parameters& parameters);
Json active_json(const ActiveList& list);

/// Lists only the waiting sessions. It reads no log that is older than a day, so a panel may ask it often.
Json waiting_json(Service& service);

/// Returns the end of the session's last reply, on one line.
std::string last_reply_of(const Session& session);

/// True if a turn of the session, or of one of its subagents, is under way.
bool is_at_work(Service& service, const std::string& id);

}  // namespace wi::sessions
