#include <fmt/format.h>

#include "features/usage/feature.h"
#include "features/usage/report.h"
#include "features/usage/session_cost.h"

namespace wi::usage {
namespace {

Response get_report(const RouteInput& input) {
  const bool is_csv = input.parameters.choice("format", {"json", "csv"}) == 1;
  const UsageReport report = report_usage(input.service, input.parameters);
  if (!is_csv) return Response::json(usage_report_json(report));
  return Response::download("text/csv; charset=utf-8", fmt::format("usage-by-{}.csv", report.by),
                            usage_report_csv(report));
}

Response get_calls(const RouteInput& input) {
  const Session session = input.service.history()->session(input.id(), kForCost);
  return Response::json(calls_json(session, input.service.config()->settings, input.parameters.page()));
}

Response get_cost(const RouteInput& input) {
  return Response::json(read_cost(input.service, input.id(), input.parameters));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/usage", get_report, MemoryUse::Large},
      {"GET", "/api/v1/sessions/{id}/cost", get_cost},
      {"GET", "/api/v1/sessions/{id}/calls", get_calls},
  };
}

}  // namespace wi::usage
