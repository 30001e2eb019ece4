#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"

namespace wi::usage {

struct UsageRow {
  std::string key;
  std::string title;  ///< Of a session.
  Bill bill;
  std::int64_t deleted_calls = 0;
  std::map<std::string, Bill> by_model;
};

struct UsageReport {
  std::string_view by;
  std::string timezone;
  std::vector<UsageRow> rows;  ///< Periods in their order; all else, the dearest first.
  Bill total;
  Bill deleted;   ///< The part of the total whose logs are gone.
  Bill unlogged;  ///< Not in the total. Its "calls" are not calls, but sessions' models.
  std::set<std::string> unpriced_models;
  std::vector<Warning> warnings;
};

/// Takes `by`, `since`, `until`, `timezone`, `agent` and `project`.
UsageReport report_usage(Service& service, const Parameters& parameters);

Json usage_report_json(const UsageReport& report);
std::string usage_report_csv(const UsageReport& report);

}  // namespace wi::usage
