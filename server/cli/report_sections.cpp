#include "cli/report_sections.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "api/cost.h"
#include "api/window.h"
#include "api/wording.h"
#include "base/text.h"
#include "session/activity.h"

namespace wi::cli {
namespace {

using api::counted;
using api::with_separators;

constexpr Page kTop{0, 5};

std::string estimate(std::int64_t tokens) {
  return "≈" + with_separators(tokens);
}

std::string_view name_of(const WeighedItem& weighed) {
  switch (weighed.item->kind) {
    case ItemKind::SystemPrompt: return "System prompt";
    case ItemKind::Prompt: return "Prompt";
    case ItemKind::Reply: return "Reply";
    case ItemKind::Injected: return "Injected";
    case ItemKind::ToolResult: break;
  }
  return weighed.use != nullptr ? std::string_view(weighed.use->name) : "Tool result";
}

}  // namespace

std::string window_rows(const ContextFigures& figures, const Terminal& terminal) {
  const std::int64_t total =
      figures.system_tokens.value_or(0) + figures.tools_tokens.value_or(0) + figures.message_tokens;
  if (total == 0) return "";
  const auto part = [&](std::string_view label, std::optional<std::int64_t> tokens) {
    if (!tokens) return row(label, kUnknown, terminal.paint(Tone::Faint, "not in the log"));
    return row(label, estimate(*tokens), share_of(*tokens, total, terminal));
  };
  const MessageParts& messages = figures.message_parts;
  return part("System prompt", figures.system_tokens) + part("Tool schemas", figures.tools_tokens) +
         part("Prompts", messages.prompts) + part("Injected context", messages.injected) +
         part("Replies", messages.replies) + part("Tool results", messages.tool_results);
}

std::string heaviest_rows(const Records& records, const Terminal& terminal) {
  const Weights weights = weigh(records.window, records.tool_uses);
  std::string text;
  for (const WeighedItem& weighed : kTop.of(weights.items)) {
    const std::string label = api::label_of(weighed, records);
    const std::string note =
        fmt::format("turn {}{}{}{}", weighed.item->place.turn,
                    weighed.is_reread ? ", read again unchanged" : "", label.empty() ? "" : ": ", label);
    text += row(name_of(weighed), estimate(weighed.item->tokens), note_from_log(note, terminal));
  }
  for (const WeighedSchema& weighed : Page{0, 2}.of(weights.schemas)) {
    const std::string note = weighed.schema->name + (weighed.calls == 0 ? ", never called" : "");
    text += row("Tool schema", estimate(weighed.schema->tokens), note_from_log(note, terminal));
  }
  return text;
}

std::string cost_rows(const api::FamilyCost& cost, const Terminal& terminal) {
  if (cost.total.calls + cost.session.inherited.calls == 0) return "";
  std::string text;
  const auto add = [&](std::string_view label, const Bill& bill, std::string_view remark = "") {
    if (bill.calls == 0) return;
    text +=
        row(label, api::bill_text(bill), note_from_log(counted(bill.calls, "call").append(remark), terminal));
  };
  for (const auto& [model, bill] : cost.by_model) add(model.empty() ? "Unnamed model" : model, bill);
  add("Total", cost.total);
  add("  on compaction", cost.session.compaction);
  add("  on subagents", cost.of_subagents);
  add("Before the fork", cost.session.inherited, ", not in the total");
  if (const std::string omissions = api::omissions_text(cost); !omissions.empty()) {
    text += fmt::format("  {}\n", terminal.paint(Tone::Caution, printable(omissions)));
  }
  return text;
}

std::string cache_rows(const api::FamilyCost& cost, const Terminal& terminal) {
  const std::optional<double> hit_percent = cost.cache_hit_percent();
  if (!hit_percent) return "";
  std::string text = row("Hit rate", fmt::format("{:.1f}%", *hit_percent));
  if (cost.cache_breaks.empty()) return text;

  text += row(counted(std::ssize(cost.cache_breaks), "break"), api::bill_text(cost.of_cache_breaks),
              terminal.paint(Tone::Faint, "their extra cost"));
  for (const CacheBreak& found : kTop.of(cost.cache_breaks)) {
    std::string causes = fmt::to_string(fmt::join(api::causes_of(found), ", "));
    std::ranges::replace(causes, '-', ' ');
    const std::string note =
        counted(found.missed_tokens, "token") + " missed" + (causes.empty() ? "" : ": ") + causes;
    text += row(fmt::format("  in turn {}", found.call->place.turn), api::dollars_text(found.extra_dollars),
                note_from_log(note, terminal));
  }
  return text;
}

std::string tool_rows(const Records& records, const Terminal& terminal) {
  std::string text;
  for (const ToolTotals& tool : report_tools(records.tool_uses).by_tool) {
    std::vector<std::string> facts{estimate(tool.tokens) + " tokens"};
    if (tool.milliseconds) facts.push_back(api::duration_text(*tool.milliseconds));
    if (tool.failures > 0) facts.push_back(with_separators(tool.failures) + " failed");
    if (tool.non_zero_exits > 0) facts.push_back(counted(tool.non_zero_exits, "non-zero exit"));
    text += row(tool.name.empty() ? "Unnamed tool" : tool.name, counted(tool.calls, "call"),
                note_from_log(fmt::to_string(fmt::join(facts, ", ")), terminal));
  }

  const std::vector<TouchedFile> files = touched_files(records.tool_uses);
  if (files.empty()) return text;
  const auto marked = [&](FileAccess mark) { return std::ranges::count(files, mark, &TouchedFile::mark); };
  const std::string marks = fmt::format("{} created, {} changed, {} only read", marked(FileAccess::Created),
                                        marked(FileAccess::Changed), marked(FileAccess::Read));
  return text + row("Files touched", with_separators(std::ssize(files)), note_from_log(marks, terminal));
}

}  // namespace wi::cli
