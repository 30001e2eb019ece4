#include <fmt/format.h>

#include "base/text/text.h"
#include "features/usage/feature.h"
#include "features/usage/projects.h"
#include "features/usage/report_cache.h"
#include "features/usage/session_cost.h"

namespace wi::usage {
namespace {

Response get_report(const RouteInput& input) {
  const std::size_t format = input.parameters.choice("format", {"json", "csv", "spreadsheet"}).value_or(0);
  static ReportCache cache;
  const std::shared_ptr<const UsageReport> kept = cache.report(input.service, input.parameters);
  const UsageReport& report = *kept;
  if (format == 0) return Response::json(usage_report_json(report));
  constexpr const char* kCsv = "text/csv; charset=utf-8";
  if (format == 1)
    return Response::download(kCsv, fmt::format("usage-by-{}.csv", report.by), usage_report_csv(report));

  // Without the byte order mark, Excel reads the file in the system's legacy encoding.
  const std::string name = fmt::format("usage-by-{}-{}-to-{}.csv", report.by, format_day(report.first_day),
                                       format_day(report.last_day));
  return Response::download(kCsv, name, std::string(kByteOrderMark) + usage_report_csv(report));
}

Response get_projects(const RouteInput& input) {
  return Response::json(projects_json(input.service));
}

Response get_calls(const RouteInput& input) {
  const Session session = input.service.history()->session(input.id(), kForCost);
  return Response::json(calls_json(session, input.service.prices(), input.parameters.page()));
}

Response get_cost(const RouteInput& input) {
  return Response::json(read_cost(input.service, input.id(), input.parameters));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/usage", get_report, MemoryUse::Large},
      {"GET", "/api/v1/projects", get_projects, MemoryUse::Large},
      {"GET", "/api/v1/sessions/{id}/cost", get_cost},
      {"GET", "/api/v1/sessions/{id}/calls", get_calls},
  };
}

}  // namespace wi::usage
