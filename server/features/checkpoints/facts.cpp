#include "features/checkpoints/facts.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/text/text.h"
#include "features/checkpoints/checkpoint_files.h"
#include "features/checkpoints/failures.h"
#include "features/checkpoints/hand_off_format.h"
#include "session/tool_outcome.h"
#include "session/tool_uses.h"

namespace wi::checkpoints {
namespace {

constexpr std::size_t kTaskGraphemes = 300;
constexpr std::size_t kReplyGraphemesKept = 600;
constexpr std::size_t kSummaryGraphemesKept = 1500;
constexpr std::size_t kRequestGraphemesKept = 1000;
constexpr std::size_t kErrorGraphemesKept = 160;
/// A secret that one of this many calls was given is known, and hidden in the other texts.
constexpr std::size_t kCallsSearchedForSecrets = 50;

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

std::int64_t first_number_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  const std::size_t number = parse_count(text.substr(0, text.find_first_not_of("0123456789"))).value_or(0);
  return static_cast<std::int64_t>(std::min<std::size_t>(number, INT32_MAX));
}

/// Returns what follows the code span that `line` starts with.
std::string_view after_span(std::string_view line) {
  const std::string_view span = first_code_span(line);
  return {span.end(), line.end()};
}

void add_received_files(const ReceivedHandOff& received, std::vector<SessionFacts::ChangedFile>& files) {
  for (const std::string& line : received.file_lines) {
    const std::string path(first_code_span(line));
    if (path.empty()) continue;
    auto file = std::ranges::find(files, path, &SessionFacts::ChangedFile::path);
    if (file == files.end()) file = files.insert(file, {path});
    const std::string_view notes = after_span(line);
    file->writes += first_number_in(notes);
    for (const std::string_view created : {term::kCreated.english, term::kCreated.chinese})
      file->is_new |= notes.find(created) != std::string_view::npos;
  }
}

/// A failure that the session was handed stands until it has run that command itself.
std::vector<SessionFacts::Failure> failures_of(std::span<const ToolUse> uses,
                                               const ReceivedHandOff& received) {
  std::vector<SessionFacts::Failure> failures;
  for (const ToolUse* use : blocking_failures(uses))
    failures.push_back({subject_in_whole_words(*use), use->exit_code, use->error});
  const std::string_view first_line =
      std::string_view(received.failure).substr(0, received.failure.find('\n'));
  const std::string command(first_code_span(first_line));
  if (!command.empty() && !has_run(uses, command)) {
    const std::int64_t exit_code = first_number_in(after_span(first_line));
    failures.push_back({command, exit_code > 0 ? std::optional(exit_code) : std::nullopt,
                        error_line_of(received.failure.substr(first_line.size()))});
  }
  return failures;
}

}  // namespace

SessionFacts::SessionFacts(const SessionFamily& family, Redactor known_secrets)
    : redactor(std::move(known_secrets)),
      session_id(family.session.id),
      agent(family.session.agent->name()),
      files(changed_files(family)) {
  const SessionSummary& session_summary = family.session.summary;
  const std::vector<ToolUse>& uses = family.session.records.tool_uses;
  const HandOffFold hand_off = family.session.records.hand_off.settled();
  const ReceivedHandOff received(hand_off.received_hand_off);
  for (const std::string* text : {&hand_off.first_request, &hand_off.last_request, &received.typed,
                                  &hand_off.summary, &hand_off.earlier_reply, &hand_off.last_reply})
    redactor.learn(*text);
  for (const ToolUse& use : uses | std::views::reverse | std::views::take(kCallsSearchedForSecrets))
    redactor.learn(subject_in_whole_words(use));
  const auto first_of = [&](std::initializer_list<std::string_view> texts, std::size_t max_graphemes) {
    const auto* const text = std::ranges::find_if_not(texts, &std::string_view::empty);
    return text == texts.end() ? "" : safe_excerpt(*text, max_graphemes);
  };

  const std::optional<event::SessionStarted>& start = session_summary.about.start;
  is_subagent = start && start->is_subagent;
  has_prompt = session_summary.entry_count > 0;
  earlier_session_ids = received.session_ids;
  if (start && start->parent_id) earlier_session_ids.insert(earlier_session_ids.begin(), *start->parent_id);
  const std::string logged_title = session_summary.about.title.value_or("");
  title = find_hand_off(logged_title) == 0 ? "" : safe_excerpt(logged_title, kTaskGraphemes);
  const std::string_view goal = received.requests.empty() ? std::string_view() : received.requests.front();
  first_request = first_of({goal, hand_off.first_request}, kRequestGraphemesKept);
  last_request = first_of({hand_off.last_request, received.typed}, kRequestGraphemesKept);
  task = first_of({hand_off.last_request, received.task, received.typed, hand_off.last_reaction},
                  kTaskGraphemes);
  accepted_proposal = safe_excerpt(hand_off.accepted_proposal, kReplyGraphemesKept);
  choice = safe_excerpt(hand_off.choice, kTaskGraphemes);
  summary = first_of({hand_off.summary, received.summary}, kSummaryGraphemesKept);
  earlier_reply = safe_excerpt(hand_off.earlier_reply, kReplyGraphemesKept);
  last_reply = safe_excerpt(hand_off.last_reply, kReplyGraphemesKept);
  add_received_files(received, files);
  for (const Failure& failure : failures_of(uses, received)) {
    failures.push_back({redactor.redacted(failure.command), failure.exit_code,
                        safe_excerpt(failure.error, kErrorGraphemesKept)});
  }

  if (hand_off.has_had_todos || !received.steps.empty()) todos.emplace();
  for (const Todo& todo : hand_off.has_had_todos ? hand_off.todos : received.steps)
    todos->push_back({todo.id, safe_excerpt(todo.text, kTaskGraphemes), todo.status});
  finished_todos = hand_off.finished_todos;
  todo_finished_at = hand_off.todo_finished_at;

  for (const ToolUse& use : uses) {
    const bool is_inherited =
        session_summary.inherited_entry_count > 0 && use.place.entry < session_summary.inherited_entry_count;
    if (use.is_call && !is_inherited) call_times.push_back(use.time);
  }
  began_at = session_summary.about.began_at.value_or(0);
  updated_at = session_summary.about.updated_at.value_or(0);
  context_number = hand_off.compactions + 1;
  context_percent = session_summary.context.percent();
}

std::vector<Todo> SessionFacts::open_todos() const {
  std::vector<Todo> open = todos.value_or(std::vector<Todo>());
  std::erase_if(open, [](const Todo& todo) { return todo.status == TodoStatus::Done; });
  return open;
}

std::string SessionFacts::safe_excerpt(std::string_view text, std::size_t max_graphemes) const {
  const std::string safe = redactor.redacted(text);
  const std::string cut = excerpt(safe, max_graphemes);
  return cut.size() < on_one_line(safe).size() ? cut + "…" : cut;
}

}  // namespace wi::checkpoints
