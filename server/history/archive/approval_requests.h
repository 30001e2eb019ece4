#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/sqlite.h"
#include "session/event.h"

/// These functions keep in state.db the moments at which an agent's hook said that it is asking the person
/// something, since its log does not say so. They throw std::runtime_error.
namespace wi {

struct ApprovalRequest {
  std::string agent;
  std::string session_id;
  std::string subagent_id;
  Time time = 0;
  bool is_question = false;
  std::string text;
};

/// Replaces the caller's earlier request, and drops every request from before `oldest_kept`.
void record_approval_request(Database& database, const ApprovalRequest& request, Time oldest_kept);
/// Returns the latest request of each caller. No hook says whether one has been answered.
std::vector<ApprovalRequest> approval_requests_in(Database& database);
void erase_approval_requests(Database& database, const std::set<std::string>& session_ids);

}  // namespace wi
