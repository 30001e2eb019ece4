#include "features/breakpoints/report.h"

#include <fmt/format.h>

#include "base/calendar.h"
#include "base/fs/atomic_write.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/markdown.h"
#include "base/text/redaction.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

constexpr std::size_t kTimelineEntriesReported = 30;

/// Writes a line for each label and value, and leaves out a label whose value is empty.
std::string aligned_lines(std::initializer_list<std::pair<std::string_view, std::string>> facts) {
  std::string text;
  for (const auto& [label, value] : facts) {
    if (!value.empty()) text += printable(fmt::format("{:<10}{}", label, value)) + '\n';
  }
  return text;
}

std::string figure_lines(const SessionFigures& figures) {
  if (!figures.why_unknown.empty()) return "Unknown: " + figures.why_unknown + ".\n";
  const auto count = [](std::optional<std::int64_t> tokens) {
    return tokens ? fmt::format("{} tokens", *tokens) : "unknown";
  };
  return aligned_lines(
      {{"In use", count(figures.context.projected_tokens)},
       {"Window", count(figures.context.window)},
       {"Pressure", figures.context.percent() ? fmt::format("{:.1f}%", *figures.context.percent()) : ""},
       {"Cost", fmt::format("{} ${:.4f}", figures.why_cost_is_partial.empty() ? "about" : "at least",
                            figures.dollars)}});
}

std::string report_of(const BreakpointHit& hit, const SessionFigures& figures, Redactor redactor) {
  const PendingCall& call = hit.call;
  redactor.learn(first_bytes(call.arguments, 2 * limits::kNoteBytes));
  const auto recent =
      std::span(figures.timeline).last(std::min(kTimelineEntriesReported, figures.timeline.size()));
  for (const TimelineEntry& entry : recent) redactor.learn(entry.text);
  MarkdownWriter report;
  report.heading(1, fmt::format("Breakpoint hit {}", hit.id));
  report.heading(2, "Rule");
  report.code(aligned_lines({{"Time", local_time_to_second(hit.time)},
                             {"Id", hit.rule_id},
                             {"Rule", hit.rule},
                             {"Outcome", std::string(state_name(hit.state))},
                             {"Message", hit.message}}),
              "text");
  report.heading(2, "Call");
  report.code(aligned_lines({{"Gate", call.gate},
                             {"Task", call.task_id},
                             {"Tool", call.tool},
                             {"Agent", call.agent},
                             {"Session", call.session_id},
                             {"Subagent", call.subagent_id},
                             {"Folder", call.cwd}}),
              "text");
  if (!call.arguments.empty()) {
    const std::string arguments = redactor.redacted(first_bytes(call.arguments, 2 * limits::kNoteBytes));
    report.code(first_bytes(arguments, limits::kNoteBytes), "json");
  }
  report.heading(2, "Context");
  report.code(figure_lines(figures), "text");

  std::string timeline;
  for (const TimelineEntry& entry : recent) {
    timeline += printable(fmt::format("{}  {:<8}{}{}{}", local_time_to_second(entry.time), entry.kind,
                                      entry.actor, entry.actor.empty() ? "" : ": ", entry.text)) +
                '\n';
  }
  report.heading(2, "Recent timeline");
  report.code(timeline.empty() ? "Nothing yet.\n" : timeline, "text");
  return redactor.redacted(report.text());
}

}  // namespace

void write_report(Store& store, BreakpointHit& hit, const SessionFigures& figures) {
  const std::string stem = format_local_time(hit.time, "DEBUG-%Y%m%d-%H%M%S");
  const DirEntryHandle numbered = DirEntryHandle::make(store.folder, fmt::format("{}-{}.md", stem, hit.id));
  AtomicFile file(numbered);
  file.write(report_of(hit, figures, store.settings.redactor()));
  if (!file.commit()) throw std::runtime_error(numbered.path().string() + " exists");

  const DirEntryHandle plain = numbered.sibling(stem + ".md");
  hit.report =
      (numbered.rename_to(plain) == DirEntryHandle::RenameResult::Done ? plain : numbered).path().filename();
  record_report_name(store, hit);
}

}  // namespace wi::breakpoints
