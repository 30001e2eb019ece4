#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/findings/finding.h"

namespace wi::findings {

/// Runs every check on one session's own records.
std::vector<Finding> find_in(const Evidence& evidence);

/// The findings of one kind, and of one cause unless they are loops.
struct KindTotal {
  FindingKind kind = FindingKind::Loop;
  std::string_view cause;
  std::int64_t findings = 0;
  Waste waste;
  std::int64_t milliseconds = 0;
};

struct FindingsReport {
  /// Loops come first, and then the others from the costliest down.
  std::vector<Finding> findings;
  std::vector<KindTotal> kinds;                      ///< The costliest comes first.
  std::map<std::string, std::string> titles;         ///< The key is a session's id.
  std::map<std::string, std::string> top_level_ids;  ///< The key is a subagent's id.
};

/// Covers the session and its subagents.
FindingsReport report_session(Service& service, const SessionFamily& family);
/// Covers all sessions. Reads the parameters `since`, `until`, `timezone`, `agent`, `project` and
/// `exactProject`.
FindingsReport report_all(Service& service, const Parameters& parameters);

Json findings_json(const FindingsReport& report, Page page);

}  // namespace wi::findings
