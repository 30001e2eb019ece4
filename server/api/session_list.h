#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "api/parameters.h"
#include "api/service.h"
#include "base/json.h"
#include "history/roster.h"

namespace wi::api {

std::string_view status_name(Status status);
std::string_view rule_name(LiveRule rule);

/// A row of a list.
struct Listed {
  const Roster::Member* member = nullptr;
  Session session;
  Bill cost;                      ///< With its subagents'.
  std::uint64_t bytes = 0;        ///< Likewise.
  std::vector<Listed> subagents;  ///< Only in a nested list.
};

struct SessionList {
  std::unique_ptr<const Roster> roster;
  std::vector<Listed> rows;
  std::size_t total = 0;
  std::map<Status, std::size_t> counts;  ///< Before the filter by status.
  bool is_nested = false;
};

/// Takes `agent`, `project`, `status`, `nested`, `wait`, `offset` and `limit`.
SessionList list_sessions(Service& service, const Parameters& parameters);
Json sessions_json(const SessionList& list);

struct ActiveList {
  std::unique_ptr<const Roster> roster;
  std::vector<Listed> rows;
  std::optional<std::vector<const Roster::Member*>> candidates;  ///< The last to move first.
  std::size_t candidate_count = 0;
  Time now = 0;
  int idle_minutes = 0;
};

/// Takes `agent`, `project` and `explain`, and for the candidates `offset` and `limit`.
ActiveList list_active(Service& service, const Parameters& parameters);
Json active_json(const ActiveList& list);

}  // namespace wi::api
