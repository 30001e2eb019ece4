#include "cli/session_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "api/sessions.h"
#include "base/text.h"

namespace wi::cli {
namespace {

constexpr std::string_view kUnknown = "–";

std::string row(std::string_view label, std::string_view value, std::string_view note = "") {
  return fmt::format("  {:<18}{:>15}{}{}\n", label, value, note.empty() ? "" : "  ", note);
}

std::string heading(const Session& session, const Terminal& terminal) {
  const AboutFold& about = session.summary.about;
  std::vector<std::string> facts{session.id};
  if (about.model) facts.push_back(*about.model);
  if (about.cwd) facts.push_back(*about.cwd);
  const std::string title = about.title.value_or(about.first_prompt.value_or("Untitled session"));
  return fmt::format("{}\n{}\n", terminal.paint(Tone::Strong, printable(title)),
                     terminal.paint(Tone::Faint, printable(fmt::to_string(fmt::join(facts, " · ")))));
}

std::string usage(const SessionFamily& family, const Terminal& terminal) {
  const Summary& summary = family.session.summary;
  const Tokens& tokens = summary.tokens;
  const std::int64_t total = tokens.total_without_cache_writes();
  const auto share = [&](std::string_view label, std::int64_t count) {
    if (total == 0) return row(label, "0");
    const double percent = 100.0 * static_cast<double>(count) / static_cast<double>(total);
    return row(label, with_separators(count), terminal.paint(Tone::Faint, fmt::format("{:5.1f}%", percent)));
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

std::string gauge(double percent, const Terminal& terminal) {
  constexpr int kCells = 20;
  const long filled = std::lround(std::min(percent, 100.0) * kCells / 100);
  std::string bar;
  for (int cell = 0; cell < kCells; ++cell) bar += cell < filled ? "█" : "░";
  Tone tone = Tone::Calm;
  if (percent >= 50) tone = percent >= 75 ? Tone::Alarm : Tone::Caution;
  return fmt::format("{} {:.1f}%", terminal.paint(tone, bar), percent);
}

std::string context(const ContextFigures& figures, const Terminal& terminal) {
  const auto figure = [](const char* prefix, const std::optional<std::int64_t>& count) {
    return count ? prefix + with_separators(*count) : std::string(kUnknown);
  };
  const std::optional<double> percent = figures.percent();
  return row("Next request", figure("≈", figures.projected_tokens),
             percent ? gauge(*percent, terminal) : "") +
         row("Window", figure("", figures.window));
}

std::string outline_row(const OutlineEntry& entry, const Terminal& terminal) {
  std::vector<std::string> notes;
  if (entry.tool_count > 0)
    notes.push_back(fmt::format("{} tool{}", entry.tool_count, entry.tool_count == 1 ? "" : "s"));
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

std::string session_report(const SessionFamily& family, const Terminal& terminal) {
  const Session& session = family.session;
  const auto section = [&](std::string_view title) {
    return '\n' + terminal.paint(Tone::Strong, title) + '\n';
  };

  std::string text = heading(session, terminal);
  text += section("Token usage") + usage(family, terminal);
  text += section("Context pressure") + context(session.summary.context, terminal);
  text += section("Outline");
  for (const OutlineEntry& entry : session.entries) text += outline_row(entry, terminal);
  return session.entries.empty() ? text + "  No prompts yet.\n" : text;
}

}  // namespace wi::cli
