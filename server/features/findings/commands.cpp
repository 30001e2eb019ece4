#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/formatting.h"
#include "app/session_lookup.h"
#include "base/text/text.h"
#include "cli/terminal.h"
#include "features/findings/feature.h"
#include "features/findings/report.h"
#include "features/findings/wording.h"

namespace wi::findings {
namespace {

/// Returns text such as "≈$0.42, 1.2M tokens, 3 min 20 s".
std::string price_text(const Waste& waste, std::int64_t milliseconds, const Currency& currency) {
  std::vector<std::string> parts;
  if (waste.has_price) parts.push_back(dollars_text(waste.dollars, currency));
  if (waste.tokens > 0) parts.push_back(compact_count(waste.tokens) + " tokens");
  if (milliseconds > 0) parts.push_back(duration_text(milliseconds));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string finding_text(const Finding& finding, const FindingsReport& report, const Currency& currency,
                         const Terminal& terminal) {
  const std::string where =
      fmt::format("{} {}, turn {}", short_id(finding.session_id),
                  excerpt(report.titles.at(finding.session_id), 40), finding.occurrences.front().place.turn);
  std::string text =
      fmt::format("\n{}\n  {}  {}\n", terminal.paint(Tone::Strong, printable(message_of(finding))),
                  price_text(finding.waste, finding.milliseconds.value_or(0), currency),
                  terminal.paint(Tone::Faint, printable(where)));
  if (!finding.evidence.empty())
    text += fmt::format("  {}\n", terminal.paint(Tone::Warning, printable(finding.evidence)));
  return fmt::format("{}  {}\n", text, advice_for(finding));
}

std::string run_findings(Invocation& invocation) {
  constexpr std::size_t kShownByDefault = 10;
  Service& service = invocation.service;
  const Parameters& parameters = invocation.parameters;
  const std::optional<std::string> id = parameters.text("session");
  for (const char* filter : {"since", "until", "agent", "project", "exactProject"}) {
    if (id && parameters.text(filter))
      throw wrong_usage("The filters are for all sessions, so give them or an id");
  }
  const FindingsReport report = id ? report_session(service, find_session_or_log(service, *id, kForFindings))
                                   : report_all(service, parameters);
  if (invocation.wants_json()) return findings_json(report, parameters.page()).text() + '\n';
  if (report.findings.empty()) return "Nothing stands out.\n";

  const Terminal terminal = Terminal::of_stdout();
  const Currency currency = service.config()->settings.currency;
  std::string text;
  for (const KindTotal& total : report.kinds)
    text += fmt::format("{} went to {}.\n", price_text(total.waste, total.milliseconds, currency),
                        label_of(total.kind, total.cause));
  const auto shown = parameters.page(kShownByDefault).of(report.findings);
  for (const Finding& finding : shown) text += finding_text(finding, report, currency, terminal);
  if (shown.size() < report.findings.size())
    text += fmt::format("\n{} of {} findings. --limit shows more.\n", shown.size(), report.findings.size());
  return text + exchange_rate_line(currency);
}

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Everyday,
       "findings",
       "Name the costliest problems of one session or of all, such as loops",
       "--since 2026-03-01",
       {{"session", "session", "ID|LOGFILE", R"(An id, its start or end, "latest", or a log file)"},
        kSinceOption,
        kUntilOption,
        kTimezoneOption,
        kAgentOption,
        kProjectOption,
        kExactProjectOption,
        {"--limit", "limit", "N", "The most findings to show"}},
       run_findings},
  };
}

}  // namespace wi::findings
