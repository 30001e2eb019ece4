#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/error.h"
#include "session/tokens.h"

namespace wi {

/// The vocabulary that every agent's log is decoded into. Nothing here belongs to one format.

/// Milliseconds since the epoch.
using Time = std::int64_t;

enum class TurnOutcome : std::uint8_t {
  Open,  ///< Not ended: running, or the agent died. A log cannot tell which.
  Completed,
  Failed,
  Interrupted,
  OutputLimit,
  Blocked,
};

/// Names one model call within a session.
struct ModelCallId {
  std::int64_t turn = 0;
  std::int64_t step = 0;

  bool operator==(const ModelCallId&) const = default;
};

/// Stands for a text in comparisons. It is never shown, and only holds on one machine.
using Digest = std::uint64_t;

enum class ItemKind : std::uint8_t { SystemPrompt, Prompt, Injected, Reply, ToolResult };

/// The same for a call in every log that has a copy of it, and in every release. 0 if it has none.
using ModelCallKey = std::uint64_t;

/// One message in the model's context, with its estimated size.
struct ContextItem {
  std::int64_t id = 0;
  std::int32_t tokens = 0;
  ItemKind kind = ItemKind::Injected;
  Digest digest = 0;   ///< Of a system prompt or a tool's result.
  std::string source;  ///< What injected it.
  bool calls_tool = false;
};

/// The source of the message that stands for what a compaction removed.
constexpr std::string_view kSummarySource = "compaction-summary";

/// Where a tool's name is cut.
constexpr std::size_t kToolNameGraphemes = 120;
constexpr std::size_t kTitleGraphemes = 500;

struct ToolSchema {
  std::string name;
  std::int64_t tokens = 0;
};

enum class FileAccess : std::uint8_t { None, Read, Created, Changed };

enum class TodoStatus : std::uint8_t { Unsaid, Pending, InProgress, Done, Dropped };

struct Todo {
  std::string id;  ///< Empty in a list that is always written whole.
  std::string text;
  TodoStatus status = TodoStatus::Unsaid;

  bool operator==(const Todo&) const = default;
};

/// Where a line is in its log.
struct LogPosition {
  std::uint64_t offset = 0;       ///< Where reading can start: at the line or, if compressed, at its frame.
  std::int64_t lines_before = 0;  ///< Between there and the line.

  bool operator==(const LogPosition&) const = default;
};

namespace event {

/// The agent wrote something that only its time matters of.
struct Activity {};

struct SessionStarted {
  std::string id;
  std::optional<std::string> cwd;
  std::optional<Time> created_at;
  std::optional<std::string> parent_id;  ///< Forked from or, for a subagent, spawned by.
  bool is_subagent = false;
  bool is_provisional = false;  ///< A later line may know better, and say this again.
  bool has_transcript = true;   ///< If not, nothing is known of what was said or used.

  bool operator==(const SessionStarted&) const = default;
};

/// All that came before was copied from an ancestor. Of several, the last counts.
struct InheritanceEnded {};

struct TitleChanged {
  std::string title;
};

struct FolderChanged {
  std::string cwd;
};

/// The person asked for a fresh start, and this log is where it would go on.
struct Cleared {};

/// Without a number, it is the next.
struct TurnStarted {
  std::optional<std::int64_t> turn;
};

struct StepStarted {
  std::optional<std::int64_t> step;
};

struct TurnEnded {
  TurnOutcome outcome = TurnOutcome::Completed;
  std::string error;
  bool is_certain = true;  ///< If not, it only looks so, and the model may yet go on.
};

/// What a person typed, or a subagent's task. Never text that the agent injected.
struct Prompt {
  std::string message_id;
  std::string text;
  std::int64_t attachments = 0;
};

/// Text that the agent put into the conversation itself: instructions, reminders, reports.
struct Injected {
  std::string source;
  std::string text;
};

struct Reply {
  std::string text;
  std::string reasoning;
};

struct ToolCalled {
  std::string call_id;
  std::string name;
  std::string arguments;                 ///< As the model wrote them, which is JSON if all went well.
  std::string subject;                   ///< The argument that says the most: a path, a command, a pattern.
  FileAccess access = FileAccess::None;  ///< If any, `subject` is the file's path.
  bool is_nested = false;  ///< Made by another tool, so the model sees neither it nor its result.
};

struct ToolReturned {
  std::string call_id;
  std::string text;
  std::int64_t attachments = 0;
  std::optional<ContextItem> item;  ///< What it became in the model's context.
  bool is_error = false;
  std::optional<std::int64_t> exit_code;  ///< Of a command that failed, which is not the tool's error.
  bool has_created_file = false;
  bool is_synthetic = false;  ///< Written for a call that a crash cut off, so its time means nothing.
  std::string todo_id;        ///< Of the to-do that the call made.
};

/// The agent's to-do list, or some of its items, with only what is new said of each.
struct TodosChanged {
  std::string call_id;  ///< If any, it does not count should that call fail.
  bool is_whole_list = false;
  std::vector<Todo> todos;
};

/// A tool call touched a file that its own subject does not name.
struct FileTouched {
  std::string call_id;
  std::string path;
  FileAccess access = FileAccess::Read;
};

/// What a call has used so far. A later sample of the same call supersedes it.
struct UsageSampled {
  ModelCallId call;
  Tokens tokens;
  std::optional<std::string> model;  ///< Where it is not said, the one of the last `ModelChanged`.
  ModelCallKey key = 0;
  std::int64_t hour_cache_writes = 0;  ///< The part of the cache writes that is kept for an hour.
  bool may_be_raised = false;
  bool is_aside = false;  ///< Billed here, but made in another context than this session's.
};

/// A call that is no longer the latest turns out to have had this many more output tokens.
struct OutputRaised {
  ModelCallKey key = 0;
  std::int64_t by = 0;
};

/// How many calls before the latest an `OutputRaised` can reach.
constexpr std::size_t kRaisableCalls = 8;

/// The call is made again, so its next sample is on top of the failed try's.
struct CallRetried {
  ModelCallId call;
};

struct ModelChanged {
  std::optional<std::string> model;
  std::optional<std::int64_t> context_window;
  std::optional<std::int64_t> compacts_at;  ///< The size of prompt at which the agent compacts by default.
};

/// What each request carries besides the messages, with estimated sizes.
struct PreambleChanged {
  std::optional<std::int64_t> system_tokens = 0;  ///< Empty where the log does not hold it.
  std::optional<std::int64_t> tools_tokens = 0;
  std::optional<Digest> system_digest;  ///< Empty where the system prompt is a message.
  Digest tools_digest = 0;
  std::vector<ToolSchema> tools;
};

struct ContextAppended {
  ContextItem item;
  bool is_growth = true;  ///< Whether the agent's own gauge counts it before the next call has measured it.
};

/// All messages leave the context. Its size is unknown until a call or an estimate gives it.
struct ContextCleared {};

struct ContextEstimated {
  std::int64_t tokens = 0;
};

/// The agent's own running total for the session and its subagents, which knows of calls that have no line.
struct Tallied {
  std::vector<std::pair<std::string, Tokens>> by_model;
  bool includes_ancestors = false;  ///< It started from the total of the session that this was forked from.
};

/// `item` takes the place of the items from `first_id` to `last_id`, by their position in the context.
struct ContextReplaced {
  /// Which size of the removed items the agent's own breakdown goes by.
  enum class Basis : std::uint8_t { Declared, Measured };

  ContextItem item;
  std::int64_t first_id = 0;
  std::int64_t last_id = 0;
  std::optional<std::int64_t> declared_tokens;  ///< The agent's figure for what it removed.
  Basis basis = Basis::Declared;
};

/// Earlier history was summarised.
struct Compacted {
  std::string summary;
  std::optional<std::string> model;
  std::optional<Tokens>
      tokens;  ///< Of the call that wrote the summary: billed, but not in the agent's meter.
  ModelCallKey key = 0;
  bool is_by_last_call = false;  ///< In place of `tokens`: that call has been sampled like any other.
};

/// Part of the log could not be read.
struct Damaged {
  Warning warning;
};

/// The log as a whole cannot be read, so none of its figures may be shown.
struct Refused {
  Warning reason;
};

}  // namespace event

struct Event {
  std::optional<Time> time;
  std::variant<event::Activity, event::SessionStarted, event::InheritanceEnded, event::TitleChanged,
               event::FolderChanged, event::TurnStarted, event::StepStarted, event::TurnEnded, event::Prompt,
               event::Injected, event::Reply, event::ToolCalled, event::ToolReturned, event::UsageSampled,
               event::OutputRaised, event::CallRetried, event::ModelChanged, event::PreambleChanged,
               event::ContextAppended, event::ContextReplaced, event::ContextCleared, event::ContextEstimated,
               event::FileTouched, event::TodosChanged, event::Tallied, event::Cleared, event::Compacted,
               event::Damaged, event::Refused>
      what;
  LogPosition position;  ///< Filled in by whoever reads the lines, not by decoders.
};

/// Stands for an entry's index before the first prompt.
constexpr std::int64_t kBeforeFirstPrompt = -1;

/// Where in the conversation something happened.
struct Place {
  std::int64_t entry =
      kBeforeFirstPrompt;  ///< That of the last prompt before it, even if its turn has ended.
  std::int64_t turn = 0;
  std::int64_t step = 0;

  void apply(const Event& event) {
    if (const auto* new_turn = std::get_if<event::TurnStarted>(&event.what)) {
      turn = new_turn->turn.value_or(turn + 1);
      step = 0;
    } else if (const auto* new_step = std::get_if<event::StepStarted>(&event.what)) {
      step = new_step->step.value_or(step + 1);
    } else if (std::holds_alternative<event::Prompt>(event.what)) {
      ++entry;
    }
  }

  bool operator==(const Place&) const = default;
};

}  // namespace wi
