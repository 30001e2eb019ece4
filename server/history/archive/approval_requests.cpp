#include "history/archive/approval_requests.h"

#include "base/json.h"

namespace wi {

void record_approval_request(Database& database, const ApprovalRequest& request, Time oldest_kept) {
  auto transaction = database.begin_writing();
  database.run("DELETE FROM approval_requests WHERE time < ?", oldest_kept);
  database.run("INSERT OR REPLACE INTO approval_requests VALUES (?, ?, ?, ?, ?, ?)", request.agent,
               request.session_id, request.subagent_id, request.time, request.is_question, request.text);
  transaction.commit();
}

std::vector<ApprovalRequest> approval_requests_in(Database& database) {
  std::vector<ApprovalRequest> requests;
  for (auto rows = database.query("SELECT * FROM approval_requests ORDER BY time"); rows.next_row();)
    requests.push_back(
        {rows.bytes(0), rows.bytes(1), rows.bytes(2), rows.integer(3), rows.flag(4), rows.bytes(5)});
  return requests;
}

void erase_approval_requests(Database& database, const std::set<std::string>& session_ids) {
  database.run("DELETE FROM approval_requests WHERE session_id IN (SELECT value FROM json_each(?))",
               Json::array(session_ids).text());
}

}  // namespace wi
