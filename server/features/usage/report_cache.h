#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "features/usage/report.h"

namespace wi::usage {

/// Keeps a server's latest reports for as long as all that they were made from stays the same. Threads may
/// share it.
class ReportCache {
 public:
  /// Returns what `report_usage` would.
  std::shared_ptr<const UsageReport> report(Service& service, const Parameters& parameters);

 private:
  struct Inputs {
    std::uint64_t sessions_digest = 0;
    std::shared_ptr<const PriceBook> prices;
    /// Days begin on a quarter of an hour in every time zone, and parameters such as "today" move with them.
    Time quarter_hour = 0;

    bool operator==(const Inputs&) const = default;
  };

  std::mutex mutex_;
  Inputs inputs_;
  /// These watch state.db, which has the calls of deleted logs.
  std::vector<ChangeProbe> archive_probes_;
  std::map<decltype(Parameters::values), std::shared_ptr<const UsageReport>> reports_;
};

}  // namespace wi::usage
