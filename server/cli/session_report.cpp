#include "cli/session_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/sessions.h"
#include "api/wording.h"
#include "base/calendar.h"
#include "base/text.h"
#include "cli/report_sections.h"

namespace wi::cli {
namespace {

using api::with_separators;

std::string heading(const Session& session, const Terminal& terminal) {
  const AboutFold& about = session.summary.about;
  std::vector<std::string> facts{session.id};
  if (about.model) facts.push_back(*about.model);
  if (about.cwd) facts.push_back(*about.cwd);
  return fmt::format("{}\n{}\n", terminal.paint(Tone::Strong, printable(api::title_of(session))),
                     terminal.paint(Tone::Faint, printable(fmt::to_string(fmt::join(facts, " · ")))));
}

std::string usage(const SessionFamily& family, const Terminal& terminal) {
  const Summary& summary = family.session.summary;
  const Tokens& tokens = summary.tokens;
  const std::int64_t total = tokens.total_without_cache_writes();
  const auto share = [&](std::string_view label, std::int64_t count) {
    return row(label, with_separators(count), share_of(count, total, terminal));
  };

  std::string text = share("Uncached input", tokens.uncached_input) + share("Cache read", tokens.cache_read) +
                     share("Output", tokens.output) + row("Total", with_separators(total)) +
                     row("Cache writes", with_separators(tokens.cache_write));
  if (summary.own_tokens != tokens) {
    text += row("Since the fork", with_separators(summary.own_tokens.total_without_cache_writes()));
  }
  if (!family.subagents.empty()) {
    const std::optional<Tokens> sum = api::tokens_with_subagents(family);
    text += row("With subagents",
                sum ? with_separators(sum->total_without_cache_writes()) : std::string(kUnknown));
  }
  return text;
}

std::string context(const ContextFigures& figures, const Terminal& terminal) {
  const auto figure = [](const char* prefix, const std::optional<std::int64_t>& count) {
    return count ? prefix + with_separators(*count) : std::string(kUnknown);
  };
  const std::optional<double> percent = figures.percent();
  std::string text = row("Next request", figure("≈", figures.projected_tokens),
                         percent ? bar(*percent, tone_of_pressure(*percent), terminal) : "") +
                     row("Window", figure("", figures.window),
                         figures.is_window_assumed ? terminal.paint(Tone::Faint, "assumed") : "");
  if (const std::optional<Forecast>& forecast = figures.forecast) {
    const std::string pace = fmt::format("at ≈{} tokens a turn", with_separators(forecast->tokens_per_turn));
    text += row("Compaction in", "≈" + api::counted(forecast->turns_left, "turn"),
                terminal.paint(Tone::Faint, pace));
  }
  return text;
}

std::string outline_row(const OutlineEntry& entry, const Terminal& terminal) {
  std::vector<std::string> notes;
  if (entry.tool_count > 0) notes.push_back(api::counted(entry.tool_count, "tool"));
  if (entry.outcome != Outcome::Completed) {
    notes.emplace_back(entry.outcome == Outcome::Open ? "unfinished" : api::outcome_name(entry.outcome));
  }
  if (entry.compactions > 0) notes.emplace_back("compacted");

  const std::string before = fmt::format("  {}  ", local_time(entry.time));
  const std::string after = notes.empty() ? "" : fmt::format("  {}", fmt::join(notes, ", "));
  const std::size_t room = terminal.columns - std::min(terminal.columns - 10, before.size() + after.size());
  std::string summary = fit_to_columns(printable(entry.summary), room);
  if (after.empty()) summary.erase(summary.find_last_not_of(' ') + 1);
  return terminal.paint(Tone::Faint, before) + summary +
         terminal.paint(entry.outcome == Outcome::Failed ? Tone::Alarm : Tone::Faint, after) + '\n';
}

}  // namespace

std::string session_report(const SessionFamily& family, const Settings& settings, const Terminal& terminal) {
  const Session& session = family.session;
  const api::FamilyCost cost(family, api::pricer_for(settings));
  std::string outline = session.records.entries.empty() ? "  No prompts yet.\n" : "";
  for (const OutlineEntry& entry : session.records.entries) outline += outline_row(entry, terminal);

  std::string text = heading(session, terminal);
  if (const std::optional<Warning> reason = session.summary.about.why_no_figures())
    return text + '\n' + reason->message + '\n';
  const auto add = [&](std::string_view title, const std::string& rows) {
    if (!rows.empty()) text += '\n' + terminal.paint(Tone::Strong, title) + '\n' + rows;
  };
  add("Outline", outline);  // first, so that a long one does not scroll the figures away
  add("Token usage", usage(family, terminal));
  add("Context pressure", context(session.summary.context, terminal));
  add("In the window", window_rows(session.summary.context, terminal));
  add("Heaviest in the window", heaviest_rows(session.records, terminal));
  add("Cost", cost_rows(cost, terminal));
  add("Cache", cache_rows(cost, terminal));
  add("Tools", tool_rows(session.records, terminal));
  return text;
}

}  // namespace wi::cli
