#include "features/usage/report_cache.h"

#include <algorithm>

#include "history/archive/state_database.h"

namespace wi::usage {

std::shared_ptr<const UsageReport> ReportCache::report(Service& service, const Parameters& parameters) {
  constexpr std::size_t kMostReports = 4;
  constexpr Time kQuarterHour = Time{15} * 60'000;
  const std::shared_ptr<History> history = service.history();
  const auto make_report = [&] {
    return std::make_shared<const UsageReport>(report_usage(service, parameters));
  };
  // Where the logs are not watched, checking them is half the work of a report.
  if (!history->all_sessions().summary_indexer().is_watching()) return make_report();

  const std::scoped_lock lock(mutex_);
  const Inputs inputs{history->all_sessions().digest(), service.prices(), milliseconds_now() / kQuarterHour};
  if (inputs != inputs_ || std::ranges::any_of(archive_probes_, &ChangeProbe::may_have_changed) ||
      !history->warnings().empty()) {
    reports_.clear();
    inputs_ = inputs;
    const std::string archive = StateDatabase::file_in(service.state_folder());
    archive_probes_ = {ChangeProbe(archive), ChangeProbe(archive + "-wal")};
  }
  if (const auto kept = reports_.find(parameters.values); kept != reports_.end()) return kept->second;
  if (reports_.size() == kMostReports) reports_.clear();
  std::shared_ptr<const UsageReport> made = make_report();
  // A log that changed meanwhile may be in the report, but then the next digest differs too.
  if (history->warnings().empty()) reports_.emplace(parameters.values, made);
  return made;
}

}  // namespace wi::usage
