#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/usage/cost_explanation.h"

namespace wi::usage {

struct UsageRow {
  std::string key;
  std::string title;  ///< Only a row for a session has a title.
  std::string name;   ///< Only a row for a project has a name, which no other project has.
  Bill bill;
  std::int64_t deleted_calls = 0;
  std::map<std::string, Bill> by_model;
};

struct UsageReport {
  std::string_view by;
  std::string timezone;
  /// Periods are in the order of time, and all other rows have the costliest first.
  std::vector<UsageRow> rows;
  Bill total;
  Bill deleted;  ///< This is the part of the total whose logs are gone.
  /// This usage is known only from the agents' own totals, and is not part of `total`. Its `calls` counts one
  /// for each model of each session.
  Bill unlogged;
  std::set<std::string> unpriced_models;
  std::vector<PriceNote> notes;
  std::vector<Warning> warnings;
  /// These are `since` and `until` where they were given, and otherwise the days of the first and the last
  /// call.
  Day first_day;
  Day last_day;
};

/// Reads the parameters `by`, `since`, `until`, `timezone`, `agent`, `project` and `exactProject`.
UsageReport report_usage(Service& service, const Parameters& parameters);

Json usage_report_json(const UsageReport& report);
std::string usage_report_csv(const UsageReport& report);

}  // namespace wi::usage
