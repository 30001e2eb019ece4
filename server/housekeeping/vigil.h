#pragma once

#include <optional>
#include <set>
#include <string>

#include "housekeeping/household.h"
#include "housekeeping/inventory.h"
#include "housekeeping/presence.h"
#include "housekeeping/report.h"

namespace wi::housekeeping {

/// Knows which of one agent's sessions may be running. It touches no lock of the agent's.
class Vigil {
 public:
  /// `inventory` must outlive it.
  Vigil(const Household& household, const Inventory& inventory);

  /// The reason, with the remedy.
  std::optional<std::string> why_running(const std::string& id) const;
  /// Likewise, for a log that has this status.
  std::optional<std::string> why_running(const FileStatus& log) const;
  bool is_said_to_run(const std::string& id) const { return running_.contains(id) || open_.contains(id); }
  bool is_recent(const FileStatus& status) const;

 private:
  const Inventory& inventory_;
  std::set<std::string> running_;
  OpenSessions open_;
  int idle_minutes_;
};

/// The refusal to give if the agent's app must not be disturbed now.
std::optional<Report::Remark> while_app_runs(const Parcel& parcel);
/// Likewise, if the parcel has rows of the app's.
std::optional<Report::Remark> while_app_holds_rows(const Parcel& parcel);

}  // namespace wi::housekeeping
