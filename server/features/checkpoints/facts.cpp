#include "features/checkpoints/facts.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "base/text/redaction.h"
#include "base/text/text.h"
#include "features/checkpoints/checkpoint_files.h"
#include "features/checkpoints/hand_off.h"
#include "session/tool_uses.h"

namespace wi::checkpoints {
namespace {

constexpr std::size_t kTaskGraphemes = 300;
constexpr std::size_t kReplyGraphemesKept = 600;
constexpr std::size_t kSummaryGraphemesKept = 1500;
/// Only this many tool uses are searched for failures. A command that failed earlier and was never run again
/// is taken to block nothing.
constexpr std::size_t kRecentToolUses = 50;
constexpr std::size_t kMaxFailures = 3;

/// Returns "" for a hand-off prompt, or the next hand-off would quote the one that began the session.
std::string request_in(std::string_view prompt) {
  return is_hand_off(prompt) ? "" : safe_excerpt(prompt, kTaskGraphemes);
}

std::vector<ToolUse> uses_not_undone(const Session& session) {
  std::vector<ToolUse> uses = session.records.tool_uses;
  std::erase_if(uses, [](const ToolUse& use) { return is_undone_entry(use.place.entry); });
  return uses;
}

std::vector<SessionFacts::ChangedFile> changed_files(const SessionFamily& family) {
  const Path folder = Path(family.session.summary.about.cwd.value_or("")).lexically_normal();
  std::map<std::string, std::pair<Time, SessionFacts::ChangedFile>> by_path;
  const auto add = [&](const Session& session) {
    const std::vector<ToolUse> uses = uses_not_undone(session);
    for (const TouchedFile& touched : touched_files(uses)) {
      const std::string path = Path(touched.path).lexically_relative(folder);
      if (touched.writes == 0 || !is_plain_path(path) || path.starts_with(kCheckpointFolder)) continue;
      auto& [changed_at, file] = by_path[path];
      file = {path, file.is_new || touched.mark == FileAccess::Created, file.writes + touched.writes};
      for (const ToolUse* use : touched.uses)
        changed_at = use->access == FileAccess::Read ? changed_at : std::max(changed_at, use->time);
    }
  };
  add(family.session);
  std::ranges::for_each(family.subagents, add);

  std::vector<SessionFacts::ChangedFile> files;
  files.reserve(by_path.size());
  for (const auto& [path, entry] : by_path) files.push_back(entry.second);
  std::ranges::stable_sort(files, std::greater(),
                           [&](const SessionFacts::ChangedFile& file) { return by_path[file.path].first; });
  return files;
}

/// A long subject has been shortened already, perhaps within a key whose start alone would not look like one.
/// Its last word is therefore dropped.
std::string safe_command(std::string_view subject) {
  // Shortening drops a final space.
  constexpr std::size_t kLongestUncutGraphemes = kSubjectGraphemes - 2;
  if (excerpt(subject, kLongestUncutGraphemes).size() == subject.size()) return redacted(subject);
  return redacted(subject.substr(0, subject.rfind(' ') + 1)) + "…";
}

std::vector<SessionFacts::Failure> recent_failures(std::span<const ToolUse> uses) {
  std::vector<SessionFacts::Failure> failures;
  std::set<std::string_view> run_later;
  for (const ToolUse& use : uses | std::views::reverse | std::views::take(kRecentToolUses)) {
    const bool has_run = use.status == ToolStatus::Succeeded || use.exit_code;
    if (!has_run || use.subject.empty() || !run_later.insert(use.subject).second) continue;
    if (use.exit_code && failures.size() < kMaxFailures)
      failures.push_back({safe_command(use.subject), *use.exit_code});
  }
  return failures;
}

}  // namespace

SessionFacts::SessionFacts(const SessionFamily& family)
    : session_id(family.session.id),
      agent(family.session.agent->name()),
      files(changed_files(family)),
      failures(recent_failures(uses_not_undone(family.session))) {
  const SessionSummary& session_summary = family.session.summary;
  const HandOffFold hand_off = family.session.records.hand_off.settled();
  is_subagent = session_summary.about.start && session_summary.about.start->is_subagent;
  has_prompt = session_summary.entry_count > 0;
  title = request_in(session_summary.about.title.value_or(""));
  first_prompt = request_in(hand_off.first_prompt);
  last_prompt = request_in(hand_off.last_prompt);
  summary = safe_excerpt(hand_off.summary, kSummaryGraphemesKept);
  earlier_reply = safe_excerpt(hand_off.earlier_reply, kReplyGraphemesKept);
  last_reply = safe_excerpt(hand_off.last_reply, kReplyGraphemesKept);

  if (hand_off.has_had_todos) todos.emplace();
  for (const Todo& todo : hand_off.todos)
    todos->push_back({todo.id, safe_excerpt(todo.text, kTaskGraphemes), todo.status});
  finished_todos = hand_off.finished_todos;
  todo_finished_at = hand_off.todo_finished_at;

  for (const ToolUse& use : family.session.records.tool_uses) {
    const bool is_inherited =
        session_summary.inherited_entry_count > 0 && use.place.entry < session_summary.inherited_entry_count;
    if (use.is_call && !is_inherited) call_times.push_back(use.time);
  }
  began_at = session_summary.about.began_at.value_or(0);
  updated_at = session_summary.about.updated_at.value_or(0);
  context_number = hand_off.compactions + 1;
  context_percent = session_summary.context.percent();
}

std::string SessionFacts::active_task() const {
  const std::vector<Todo> open = open_todos();
  const auto in_progress = std::ranges::find(open, TodoStatus::InProgress, &Todo::status);
  return in_progress != open.end() ? in_progress->text : last_prompt;
}

std::vector<Todo> SessionFacts::open_todos() const {
  std::vector<Todo> open = todos.value_or(std::vector<Todo>());
  std::erase_if(open, [](const Todo& todo) { return todo.status == TodoStatus::Done; });
  return open;
}

std::string safe_excerpt(std::string_view text, std::size_t max_graphemes) {
  const std::string safe = redacted(text);
  const std::string cut = excerpt(safe, max_graphemes);
  return cut.size() < on_one_line(safe).size() ? cut + "…" : cut;
}

}  // namespace wi::checkpoints
