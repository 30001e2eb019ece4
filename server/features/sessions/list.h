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

/// A row of a list.
struct ListRow {
  const SessionTree::Node* node = nullptr;
  Session session;
  Bill cost;                       ///< With its subagents'.
  std::uint64_t bytes = 0;         ///< Likewise.
  std::vector<ListRow> subagents;  ///< Only in a nested list.
};

struct SessionList {
  std::unique_ptr<const SessionTree> tree;
  std::vector<ListRow> rows;
  std::size_t total = 0;
  std::map<SessionStatus, std::size_t> counts;  ///< Before the filter by status.
  bool is_nested = false;
};

/// Takes `agent`, `project`, `status`, `nested`, `wait`, `offset` and `limit`.
SessionList list_sessions(Service& service, const Parameters& parameters);
Json sessions_json(const SessionList& list);

struct ActiveList {
  std::unique_ptr<const SessionTree> tree;
  std::vector<ListRow> rows;
  std::optional<std::vector<const SessionTree::Node*>> candidates;  ///< The last to move first.
  std::size_t candidate_count = 0;
  Time now = 0;
  int idle_minutes = 0;
};

/// Takes `agent`, `project` and `explain`, and for the candidates `offset` and `limit`.
ActiveList list_active(Service& service, const Parameters& parameters);
Json active_json(const ActiveList& list);

}  // namespace wi::sessions
