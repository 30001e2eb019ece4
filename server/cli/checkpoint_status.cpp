#include "cli/checkpoint_status.h"

#include <fmt/format.h>

#include <ranges>

#include "api/wording.h"
#include "base/calendar.h"
#include "base/text.h"
#include "cli/report_rows.h"

namespace wi::cli {
namespace {

constexpr std::size_t kLatestShown = 5;

std::string reason_text(const checkpoints::Reason& reason) {
  const auto count = static_cast<std::int64_t>(reason.value);
  if (reason.code == "context-pressure")
    return fmt::format("the context is {:.0f}% full, and the setting is {}%", reason.value, reason.threshold);
  if (reason.code == "todo-finished")
    return fmt::format("{} finished since the last save", api::counted(count, "to-do"));
  return fmt::format("{} since the last {} save, and the setting is {}", api::counted(count, "tool call"),
                     api::tier_name(reason.tier), reason.threshold);
}

std::string due_lines(const api::CheckpointStatus& status) {
  if (!status.calls_since_save) return "";
  if (status.reasons.empty())
    return fact("Due", fmt::format("nothing; {} since the last full save",
                                   api::counted(*status.calls_since_save, "tool call")));
  std::string text = fact("Due", fmt::format("{0}: run `workspace-inspector checkpoint save --tier {0}`",
                                             api::tier_name(status.reasons.front().tier)));
  for (const checkpoints::Reason& reason : status.reasons) text += fact("  because", reason_text(reason));
  return text;
}

}  // namespace

std::string checkpoint_report(const api::Desk& desk, const api::CheckpointStatus& status,
                              const Terminal& terminal) {
  const checkpoints::Contents& contents = status.contents;
  std::string text =
      fact("Workspace", desk.notebook.workspace().spelled.native()) +
      fact("Session", desk.facts ? fmt::format("{} ({})", desk.facts->session_id, desk.facts->agent)
                                 : "none has worked here") +
      fact("Last saved", contents.state.updated_at() ? local_time(*contents.state.updated_at()) : "never") +
      due_lines(status);
  const auto add = [&](std::string_view title, auto&& items, const auto& to_line) {
    if (!std::ranges::empty(items)) text += '\n' + terminal.paint(Tone::Strong, printable(title)) + '\n';
    for (const auto& item : items) text += "  " + to_line(item) + '\n';
  };

  for (const checkpoints::Contents::Part& part : contents.parts) {
    add(part.title, part.notes,
        [&](const checkpoints::Note& note) { return printable(note.plain(contents.language)); });
  }
  add(fmt::format("Decisions ({})", contents.decisions.size()),
      contents.decisions | std::views::take(kLatestShown), [](const checkpoints::Decision& decision) {
        return printable(decision.day + "  " + checkpoints::unescaped(decision.title));
      });
  add("Landmarks", contents.landmarks, [&](const checkpoints::Landmark& landmark) {
    const std::string line = printable(landmark.location + "  " + checkpoints::unescaped(landmark.purpose));
    return landmark.is_missing ? line + terminal.paint(Tone::Caution, "  (missing: the file is gone)") : line;
  });
  add(fmt::format("Archive ({})", status.archive_names.size()),
      status.archive_names | std::views::take(kLatestShown), printable);
  return text;
}

}  // namespace wi::cli
