#include "housekeeping/vigil.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/calendar.h"

namespace wi::housekeeping {

Vigil::Vigil(const Household& household, const Inventory& inventory)
    : inventory_(inventory),
      running_(inventory.site->agent()->running_sessions()),
      open_(household.state_folder),
      idle_minutes_(household.idle_minutes) {
  for (const Record& record : inventory.records) {
    if (record.says_running) running_.insert(record.session_id);
  }
}

std::optional<std::string> Vigil::why_running(const std::string& id) const {
  if (running_.contains(id)) return "the agent says that it is running; end it there first";
  if (open_.contains(id)) return "the agent has opened it and may write to it; restart the agent first";
  for (const Item& item : inventory_.owned_by(id)) {
    if (item.category != Category::Sessions || item.is_folder() || item.status.size == 0) continue;
    if (std::optional<std::string> reason = why_running(item.status)) return reason;
  }
  return std::nullopt;
}

std::optional<std::string> Vigil::why_running(const FileStatus& log) const {
  if (!is_recent(log)) return std::nullopt;
  return fmt::format("it changed in the last {} min, so it may be running; try again later", idle_minutes_);
}

/// A time far ahead is a wrong clock's, and would otherwise stay recent for good.
bool Vigil::is_recent(const FileStatus& status) const {
  return std::abs(milliseconds_now() - status.modified_ms()) < std::int64_t{60000} * idle_minutes_;
}

std::optional<Report::Remark> while_app_runs(const Parcel& parcel) {
  if (!parcel.site->estate().is_app_running()) return std::nullopt;
  return Report::Remark{parcel.id.empty() ? parcel.site->name() : parcel.id, "app-running",
                        "the agent's app is running; quit it first"};
}

std::optional<Report::Remark> while_app_holds_rows(const Parcel& parcel) {
  return parcel.records.empty() ? std::nullopt : while_app_runs(parcel);
}

}  // namespace wi::housekeeping
