#include "features/findings/report.h"

#include <algorithm>
#include <iterator>
#include <mutex>

#include "app/common_json.h"
#include "app/formatting.h"
#include "app/session_lookup.h"
#include "features/findings/repeats.h"
#include "features/findings/time_waste.h"
#include "features/findings/token_waste.h"
#include "features/findings/wording.h"
#include "features/usage/session_cost.h"

namespace wi::findings {
namespace {

/// The family's subagents have only their summaries, so their records are read here.
FindingsReport find_in_family(History& history, const SessionFamily& family,
                              const std::shared_ptr<const Prices>& prices, Period period) {
  FindingsReport report;
  Pricer pricer = usage::pricer_for(family.session, prices);
  const auto add = [&](const Session& session, const std::string& title) {
    for (Finding& finding : find_in({session, pricer, period})) {
      finding.session_id = session.id;
      report.findings.push_back(std::move(finding));
      report.titles[session.id] = title;
      if (session.id != family.session.id) report.top_level_ids[session.id] = family.session.id;
    }
  };
  add(family.session, title_of(family.session));
  for (const Session& subagent : family.subagents) {
    if (subagent.summary.about.is_internal || subagent.summary.about.why_no_figures()) continue;
    try {
      Session whole = history.session(subagent.id, kForFindings);
      whole.summary.inherited_call_count = subagent.summary.inherited_call_count;
      add(whole, subagent_label(subagent));
    } catch (const Error&) {
      continue;  // The log has just gone, or the session was read from a file outside the agent's folder.
    }
  }
  return report;
}

/// Money and time have no common measure, so a minute is ranked like ten cents.
double weight_of(const Waste& waste, std::int64_t milliseconds) {
  constexpr double kDollarsPerMillisecond = 0.1 / 60'000;
  constexpr double kDollarsPerUnpricedToken = 0.3 / 1e6;
  return (waste.has_price ? waste.dollars : static_cast<double>(waste.tokens) * kDollarsPerUnpricedToken) +
         (static_cast<double>(milliseconds) * kDollarsPerMillisecond);
}

void sort_and_total(FindingsReport& report) {
  std::ranges::sort(report.findings, {}, [](const Finding& finding) {
    return std::tuple(finding.kind != FindingKind::Loop,
                      -weight_of(finding.waste, finding.milliseconds.value_or(0)),
                      std::string_view(finding.session_id), finding.occurrences.front().time, finding.kind,
                      std::string_view(finding.subject));
  });
  std::map<std::pair<FindingKind, std::string_view>, KindTotal> totals;
  for (const Finding& finding : report.findings) {
    const std::string_view cause = finding.kind == FindingKind::Loop ? "" : finding.cause;
    KindTotal& total =
        totals.try_emplace({finding.kind, cause}, KindTotal{finding.kind, cause}).first->second;
    ++total.findings;
    total.waste.add(finding.waste);
    total.milliseconds = add_counts(total.milliseconds, finding.milliseconds.value_or(0));
  }
  for (const auto& [key, total] : totals) report.kinds.push_back(total);
  std::ranges::stable_sort(report.kinds, std::greater(),
                           [](const KindTotal& total) { return weight_of(total.waste, total.milliseconds); });
}

Json finding_json(const Finding& finding, const FindingsReport& report) {
  constexpr Page kListedPlaces{0, 50};
  const auto place_of = [](const Occurrence& occurrence) {
    return place_json(occurrence.place, occurrence.call_id);
  };
  const auto top_level = report.top_level_ids.find(finding.session_id);
  return Json::object({
      {"kind", kind_name(finding.kind)},
      {"place", place_of(finding.occurrences.front())},
      {"count", finding.count},
      {"tokens", finding.waste.tokens},
      {"usd", dollars_json(finding.waste.known_dollars())},
      {"durationMs", finding.milliseconds},
      {"time", time_or_null(finding.occurrences.front().time)},
      {"cause", text_or_null(finding.cause)},
      {"tool", text_or_null(finding.tool)},
      {"subject", text_or_null(finding.subject)},
      {"evidence", text_or_null(finding.evidence)},
      {"sizeTokens", finding.size_tokens},
      {"places", Json::array(kListedPlaces.of(finding.occurrences), place_of)},
      {"message", message_of(finding)},
      {"advice", advice_for(finding)},
      {"sessionId", finding.session_id},
      {"title", report.titles.at(finding.session_id)},
      {"subagentOf", top_level == report.top_level_ids.end() ? Json(nullptr) : Json(top_level->second)},
  });
}

Json kind_total_json(const KindTotal& total) {
  return Json::object({{"kind", kind_name(total.kind)},
                       {"cause", text_or_null(total.cause)},
                       {"findings", total.findings},
                       {"tokens", total.waste.tokens},
                       {"usd", dollars_json(total.waste.known_dollars())},
                       {"durationMs", total.milliseconds}});
}

}  // namespace

std::vector<Finding> find_in(const Evidence& evidence) {
  std::vector<Finding> findings = find_repeats(evidence);
  std::ranges::move(find_token_waste(evidence, findings), std::back_inserter(findings));
  std::ranges::move(find_time_waste(evidence), std::back_inserter(findings));
  return findings;
}

FindingsReport report_session(Service& service, const SessionFamily& family) {
  require_readable(family.session);
  FindingsReport report = find_in_family(*service.history(), family, service.prices(), {});
  sort_and_total(report);
  return report;
}

FindingsReport report_all(Service& service, const Parameters& parameters) {
  const SessionFilter filter(parameters);
  DayFilter days(parameters);
  Period period;
  if (days.since) period.start = days.zone.start_of(*days.since);
  if (days.until) period.end = days.zone.start_of(*days.until + std::chrono::days(1));

  const std::shared_ptr<History> history = service.history();
  const std::shared_ptr<const Prices> prices = service.prices();
  const std::vector<IndexedLog> logs = history->all_sessions().sessions();
  std::vector<const IndexedLog*> wanted;
  for (const IndexedLog& log : logs) {
    const bool overlaps = log.updated_at >= period.start && log.began_at < period.end;
    if (overlaps && !log.is_subagent && !log.is_copy && log.is_readable && filter.accepts(log))
      wanted.push_back(&log);
  }

  FindingsReport report;
  std::mutex mutex;
  read_newest_first(wanted, service.work_progress(), [&](const IndexedLog& log) {
    try {
      FindingsReport found = find_in_family(*history, history->family(log.id, kForFindings), prices, period);
      const std::scoped_lock lock(mutex);
      std::ranges::move(found.findings, std::back_inserter(report.findings));
      report.titles.merge(found.titles);
      report.top_level_ids.merge(found.top_level_ids);
    } catch (const Error&) {
      return;  // The log has just gone.
    }
  });
  sort_and_total(report);
  return report;
}

Json findings_json(const FindingsReport& report, Page page) {
  const auto to_json = [&](const Finding& finding) { return finding_json(finding, report); };
  return Json::object({{"findings", Json::array(page.of(report.findings), to_json)},
                       {"total", report.findings.size()},
                       {"kinds", Json::array(report.kinds, kind_total_json)}});
}

}  // namespace wi::findings
