#include "api/filters.h"

#include "agents/registry.h"
#include "base/text.h"

namespace wi::api {
namespace {

std::optional<Day> day_in(const Parameters& parameters, const std::string& name) {
  const std::optional<std::string> given = parameters.text(name);
  if (!given) return std::nullopt;
  if (const std::optional<Day> day = parse_day(trim(*given))) return day;
  throw bad_parameter(name, "a date such as 2026-03-01", *given);
}

}  // namespace

std::string_view project_name(std::string_view cwd) {
  const std::string_view folder = cwd.substr(0, cwd.find_last_not_of("/\\") + 1);
  return folder.empty() ? cwd : folder.substr(folder.find_last_of("/\\") + 1);
}

std::string_view agent_in(const Parameters& parameters) {
  const std::vector<std::string_view> agents = agent_names();
  const std::optional<std::size_t> chosen = parameters.choice("agent", agents);
  return chosen ? agents[*chosen] : "";
}

SessionFilter::SessionFilter(const Parameters& parameters)
    : agent_(agent_in(parameters)), project_(fold_case(parameters.text("project").value_or(""))) {}

bool SessionFilter::accepts(const Card& card) const {
  return (agent_.empty() || card.agent == agent_) &&
         (project_.empty() || fold_case(card.cwd + '/').find(project_) != std::string::npos);
}

DayFilter::DayFilter(const Parameters& parameters)
    : zone(parameters.text("timezone")),
      since(day_in(parameters, "since")),
      until(day_in(parameters, "until")) {
  if (since && until && *until < *since)
    throw bad_parameter("until", R"(no earlier than "since")", format_day(*until));
}

}  // namespace wi::api
