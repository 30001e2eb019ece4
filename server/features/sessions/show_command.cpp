#include "features/sessions/show_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "app/formatting.h"
#include "base/calendar.h"
#include "base/text/text.h"
#include "features/sessions/context_window.h"
#include "features/sessions/overview.h"
#include "features/usage/session_cost.h"
#include "session/tool_uses.h"

namespace wi::sessions {
namespace {

// Each function named `..._rows` gives one section of the report, or "" if there is nothing to say.

constexpr Page kTopTwo{0, 2};
constexpr Page kTopFive{0, 5};

std::string estimate_text(std::int64_t tokens) {
  return "≈" + with_separators(tokens);
}

std::string reply_part_name(const AnalyzedItem& analyzed) {
  if (analyzed.item->part == ReplyPartKind::Text) return "Reply";
  if (analyzed.item->part == ReplyPartKind::Reasoning) return "Reasoning";
  return analyzed.use != nullptr ? "Call of " + analyzed.use->name : "Tool call";
}

std::string name_of(const AnalyzedItem& analyzed) {
  switch (analyzed.item->kind) {
    case ItemKind::SystemPrompt: return "System prompt";
    case ItemKind::Prompt: return "Prompt";
    case ItemKind::Reply: return reply_part_name(analyzed);
    case ItemKind::Injected: return "Injected";
    case ItemKind::ToolResult: break;
  }
  return analyzed.use != nullptr ? analyzed.use->name : "Tool result";
}

std::string heading(const Session& session, const Terminal& terminal) {
  const AboutFold& about = session.summary.about;
  std::vector<std::string> facts{session.id};
  if (about.model) facts.push_back(*about.model);
  if (about.cwd) facts.push_back(*about.cwd);
  return fmt::format("{}\n{}\n", terminal.paint(Tone::Strong, printable(title_of(session))),
                     terminal.paint(Tone::Faint, printable(fmt::to_string(fmt::join(facts, " · ")))));
}

std::string usage_rows(const SessionFamily& family, const Terminal& terminal) {
  const SessionSummary& summary = family.session.summary;
  const Tokens& tokens = summary.tokens;
  const std::int64_t total = tokens.total_without_cache_writes();
  const auto share = [&](std::string_view label, std::int64_t count) {
    return figure_row(label, with_separators(count), share_bar(count, total, terminal));
  };

  std::string text = share("Uncached input", tokens.uncached_input) + share("Cache read", tokens.cache_read) +
                     share("Output", tokens.output) + figure_row("Total", with_separators(total)) +
                     figure_row("Cache writes", with_separators(tokens.cache_write));
  if (tokens.cache_write > 0)
    text += figure_row("With cache writes", with_separators(tokens.total()),
                       terminal.paint(Tone::Faint, "as in the list of sessions"));
  if (summary.own_tokens != tokens) {
    text += figure_row("Since the fork", with_separators(summary.own_tokens.total_without_cache_writes()));
  }
  if (!family.subagents.empty()) {
    const std::optional<Tokens> sum = tokens_with_subagents(family);
    text += figure_row("With subagents",
                       sum ? with_separators(sum->total_without_cache_writes()) : std::string(kUnknown));
  }
  return text;
}

std::string context_rows(const ContextFigures& figures, const Terminal& terminal) {
  const auto figure = [](const char* prefix, const std::optional<std::int64_t>& count) {
    return count ? prefix + with_separators(*count) : std::string(kUnknown);
  };
  const std::optional<double> percent = figures.percent();
  std::string text = figure_row("Next request", figure("≈", figures.projected_tokens),
                                percent ? percent_bar(*percent, tone_of_pressure(*percent), terminal) : "") +
                     figure_row("Window", figure("", figures.window),
                                figures.is_window_assumed ? terminal.paint(Tone::Faint, "assumed") : "");
  if (const std::optional<Forecast>& forecast = figures.forecast) {
    const std::string pace = fmt::format("at ≈{} tokens a turn", with_separators(forecast->tokens_per_turn));
    text += figure_row("Compaction in", "≈" + counted(forecast->turns_left, "turn"),
                       terminal.paint(Tone::Faint, pace));
  }
  return text;
}

std::string outline_row(const OutlineEntry& entry, const Terminal& terminal) {
  std::vector<std::string> notes;
  if (entry.tool_count > 0) notes.push_back(counted(entry.tool_count, "tool"));
  if (entry.outcome != TurnOutcome::Completed) {
    notes.emplace_back(entry.outcome == TurnOutcome::Open ? "unfinished" : outcome_name(entry.outcome));
  }
  if (entry.compactions > 0) notes.emplace_back("compacted");

  const std::string before = fmt::format("  {}  ", local_time(entry.time));
  const std::string after = notes.empty() ? "" : fmt::format("  {}", fmt::join(notes, ", "));
  const std::size_t room = terminal.columns - std::min(terminal.columns - 10, before.size() + after.size());
  std::string summary = fit_to_columns(printable(entry.summary), room);
  if (after.empty()) summary.erase(summary.find_last_not_of(' ') + 1);
  return terminal.paint(Tone::Faint, before) + summary +
         terminal.paint(entry.outcome == TurnOutcome::Failed ? Tone::Error : Tone::Faint, after) + '\n';
}

std::string window_rows(const ContextFigures& figures, const Terminal& terminal) {
  const std::int64_t total =
      figures.system_tokens.value_or(0) + figures.tools_tokens.value_or(0) + figures.message_tokens;
  if (total == 0) return "";
  const auto part = [&](std::string_view label, std::optional<std::int64_t> tokens) {
    if (!tokens) return figure_row(label, kUnknown, terminal.paint(Tone::Faint, "not in the log"));
    return figure_row(label, estimate_text(*tokens), share_bar(*tokens, total, terminal));
  };
  const MessageParts& messages = figures.message_parts;
  return part("System prompt", figures.system_tokens) + part("Tool schemas", figures.tools_tokens) +
         part("Prompts", messages.prompts) + part("Injected context", messages.injected) +
         part("Replies", messages.replies) + part("Tool results", messages.tool_results);
}

std::string largest_item_rows(const SessionRecords& records, const Terminal& terminal) {
  const WindowAnalysis analysis = analyze_window(records.window, records.tool_uses);
  std::string text;
  for (const AnalyzedItem& analyzed : kTopFive.of(analysis.items)) {
    const std::string label = label_of(analyzed, records);
    const std::string note =
        fmt::format("turn {}{}{}{}", analyzed.item->place.turn,
                    analyzed.is_reread ? ", read again unchanged" : "", label.empty() ? "" : ": ", label);
    text +=
        figure_row(name_of(analyzed), estimate_text(analyzed.item->tokens), note_from_log(note, terminal));
  }
  for (const AnalyzedSchema& analyzed : kTopTwo.of(analysis.schemas)) {
    const std::string note = analyzed.schema->name + (analyzed.calls == 0 ? ", never called" : "");
    text += figure_row("Tool schema", estimate_text(analyzed.schema->tokens), note_from_log(note, terminal));
  }
  return text;
}

std::string cost_rows(const usage::FamilyCost& cost, const Terminal& terminal) {
  if (cost.total.calls + cost.session.inherited.calls == 0) return "";
  std::string text;
  const auto add = [&](std::string_view label, const Bill& bill, std::string_view remark = "") {
    if (bill.calls == 0) return;
    text += figure_row(label, bill_text(bill, cost.prices->currency),
                       note_from_log(counted(bill.calls, "call").append(remark), terminal));
  };
  for (const auto& [model, bill] : cost.by_model) add(model.empty() ? "Unnamed model" : model, bill);
  add("Total", cost.total);
  add("  on compaction", cost.session.compaction);
  add("  on subagents", cost.subagent_total);
  add("Before the fork", cost.session.inherited, ", not in the total");
  if (const std::string omissions = usage::omissions_text(cost); !omissions.empty()) {
    text += fmt::format("  {}\n", terminal.paint(Tone::Warning, printable(omissions)));
  }
  for (const usage::PriceNote& note : usage::notes_on(cost.doubts))
    text += fmt::format("  {}\n", terminal.paint(Tone::Warning, printable(note.message)));
  const std::string exchange_rate = exchange_rate_line(cost.prices->currency);
  return exchange_rate.empty() ? text : text + "  " + exchange_rate;
}

std::string cost_part_rows(const usage::FamilyCost& cost) {
  const CostParts& parts = cost.explanation.parts;
  std::string text;
  const auto add = [&](std::string_view label, double dollars, std::string_view note = "") {
    if (dollars > 0) text += figure_row(label, dollars_text(dollars, cost.prices->currency), note);
  };
  add("Uncached input", parts.input);
  add("Cache read", parts.cache_read);
  add("Cache writes", parts.cache_write);
  add("Output", parts.output);
  add("Web searches", parts.web_search, with_separators(cost.explanation.web_searches));
  add("Peak surcharge", cost.explanation.off_peak_saving,
      "included above; off-peak hours would have saved it");
  return text;
}

std::string rate_rows(const usage::FamilyCost& cost, const Terminal& terminal) {
  std::string text;
  for (const usage::RateUse& use : cost.explanation.rates()) {
    const std::string reasons = usage::reasons_text(use);
    text += printable(fmt::format("  {}, {}{}{}", use.model, counted(use.bill.calls, "call"),
                                  reasons.empty() ? "" : ", ", reasons));
    text += fmt::format("\n    {}\n", terminal.paint(Tone::Faint, usage::rates_text(use.rule.rates)));
  }
  return text;
}

std::string cache_rows(const usage::FamilyCost& cost, const Terminal& terminal) {
  const std::optional<double> hit_percent = cost.cache_hit_percent();
  if (!hit_percent) return "";
  std::string text = figure_row("Hit rate", fmt::format("{:.1f}%", *hit_percent));
  if (cost.cache_breaks.empty()) return text;

  text += figure_row(counted(std::ssize(cost.cache_breaks), "break"),
                     bill_text(cost.cache_break_total, cost.prices->currency),
                     terminal.paint(Tone::Faint, "their extra cost"));
  for (const usage::CacheBreak& cache_break : kTopFive.of(cost.cache_breaks)) {
    std::string causes = fmt::to_string(fmt::join(usage::causes_of(cache_break), ", "));
    std::ranges::replace(causes, '-', ' ');
    const std::string note =
        counted(cache_break.missed_tokens, "token") + " missed" + (causes.empty() ? "" : ": ") + causes;
    text += figure_row(fmt::format("  in turn {}", cache_break.call->place.turn),
                       dollars_text(cache_break.extra_dollars, cost.prices->currency),
                       note_from_log(note, terminal));
  }
  return text;
}

std::string tool_rows(const SessionRecords& records, const Terminal& terminal) {
  std::string text;
  for (const ToolTotals& tool : report_tools(records.tool_uses).by_tool) {
    std::vector<std::string> facts{estimate_text(tool.tokens) + " tokens"};
    if (tool.milliseconds) facts.push_back(duration_text(*tool.milliseconds));
    if (tool.failures > 0) facts.push_back(with_separators(tool.failures) + " failed");
    if (tool.non_zero_exits > 0) facts.push_back(counted(tool.non_zero_exits, "non-zero exit"));
    text += figure_row(tool.name.empty() ? "Unnamed tool" : tool.name, counted(tool.calls, "call"),
                       note_from_log(fmt::to_string(fmt::join(facts, ", ")), terminal));
  }

  const std::vector<TouchedFile> files = touched_files(records.tool_uses);
  if (files.empty()) return text;
  const auto marked = [&](FileAccess mark) { return std::ranges::count(files, mark, &TouchedFile::mark); };
  const std::string marks = fmt::format("{} created, {} changed, {} only read", marked(FileAccess::Created),
                                        marked(FileAccess::Changed), marked(FileAccess::Read));
  return text +
         figure_row("Files touched", with_separators(std::ssize(files)), note_from_log(marks, terminal));
}

}  // namespace

std::string session_report(const SessionFamily& family, const std::shared_ptr<const PriceBook>& prices,
                           const Terminal& terminal) {
  const Session& session = family.session;
  const usage::FamilyCost cost(family, prices);
  std::string outline = session.records.entries.empty() ? "  No prompts yet.\n" : "";
  for (const OutlineEntry& entry : session.records.entries) outline += outline_row(entry, terminal);
  if (const std::int64_t undone = session.summary.undone_entry_count; undone > 0) {
    const std::string note =
        fmt::format("Undone, but paid for: {}. `export` has the text.", counted(undone, "prompt"));
    outline += fmt::format("  {}\n", terminal.paint(Tone::Faint, note));
  }

  std::string text = heading(session, terminal);
  if (const std::optional<Warning> reason = session.summary.about.why_no_figures())
    return text + '\n' + reason->message + '\n';
  const auto add = [&](std::string_view title, const std::string& rows) {
    if (!rows.empty()) text += '\n' + terminal.paint(Tone::Strong, title) + '\n' + rows;
  };
  // The outline comes first, so that a long one does not scroll the figures away.
  add("Outline", outline);
  add("Token usage", usage_rows(family, terminal));
  add("Context pressure", context_rows(session.summary.context, terminal));
  add("In the window", window_rows(session.summary.context, terminal));
  add("Heaviest in the window", largest_item_rows(session.records, terminal));
  add("Cost", cost_rows(cost, terminal));
  add("What it paid for", cost_part_rows(cost));
  add("Rates for a million tokens", rate_rows(cost, terminal));
  add("Cache", cache_rows(cost, terminal));
  add("Tools", tool_rows(session.records, terminal));
  return text;
}

}  // namespace wi::sessions
