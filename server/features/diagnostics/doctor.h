#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "app/service.h"
#include "base/json.h"
#include "features/breakpoints/enforcement.h"
#include "features/storage/disk_usage.h"

namespace wi::diagnostics {

struct DoctorReport {
  struct AgentTotals {
    std::shared_ptr<const Agent> agent;
    bool has_log_folder = false;
    std::int64_t sessions = 0;
    std::int64_t subagents = 0;
    std::uint64_t bytes = 0;
  };

  /// Several logs that hold the same session.
  struct Copies {
    std::string_view agent;
    std::string id;
    std::string used_log;
    std::vector<std::string> other_logs;
  };

  /// The lines of one unknown kind that one version of an agent wrote.
  struct UnknownKind {
    std::string_view agent;
    std::string agent_version;
    std::string kind;
    std::int64_t lines = 0;
    std::int64_t logs = 0;
    std::string example_log;
  };

  std::shared_ptr<const Config> config;
  std::uint64_t state_bytes = 0;
  std::vector<AgentTotals> agents;
  std::vector<Session> damaged_sessions;  ///< These sessions' logs could not be read in full.
  std::vector<Copies> copies;
  std::vector<UnknownKind> unknown_kinds;
  std::set<std::string> unpriced_models;
  std::shared_ptr<const PriceBook> prices;
  std::vector<Warning> warnings;
  storage::StorageReport storage;
  std::vector<breakpoints::Enforcement> enforcement;
};

DoctorReport make_doctor_report(Service& service);
Json doctor_json(const DoctorReport& report);

}  // namespace wi::diagnostics
