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
#include "session/billing_facts.h"
#include "session/tokens.h"

/// This file lists the events that every agent's log is decoded into. Nothing here belongs to one log format.
/// session_fold.h explains what events and folds are.
namespace wi {

/// A time is in milliseconds since the Unix epoch.
using Time = std::int64_t;

enum class TurnOutcome : std::uint8_t {
  Open,  ///< The turn has not ended. A log cannot tell whether it is running or the agent died.
  Completed,
  Failed,
  Interrupted,
  OutputLimit,
  Blocked,
};

/// Identifies one model call within a session. A turn is the agent's work on a prompt, and a step is one
/// model call in that turn, with the tool calls that it asks for.
struct ModelCallId {
  std::int64_t turn = 0;
  std::int64_t step = 0;

  bool operator==(const ModelCallId&) const = default;
};

/// A hash that stands for a text in comparisons. It is never shown, and is valid on one machine only.
using Digest = std::uint64_t;

enum class ItemKind : std::uint8_t { SystemPrompt, Prompt, Injected, Reply, ToolResult };

/// Identifies a model call in every log that has a copy of it, and in every release. It is 0 if the log gives
/// nothing to identify the call by.
using ModelCallKey = std::uint64_t;

enum class ReplyPartKind : std::uint8_t { Text, Reasoning, ToolCall };

struct ReplyPart {
  ReplyPartKind kind = ReplyPartKind::Text;
  std::int32_t tokens = 0;
};

/// One message in the model's context, with its estimated size.
struct ContextItem {
  std::int64_t id = 0;
  std::int32_t tokens = 0;
  ItemKind kind = ItemKind::Injected;
  Digest digest = 0;   ///< It is set only for a system prompt or a tool's result.
  std::string source;  ///< It names what injected the message.
  /// A reply lists what it consists of, in order. The first part is given whatever the sizes leave of
  /// `tokens`.
  std::vector<ReplyPart> parts;
};

/// The source of the message that stands for what a compaction removed.
constexpr std::string_view kSummarySource = "compaction-summary";

/// Tool names and session titles are truncated to these lengths.
constexpr std::size_t kToolNameGraphemes = 120;
constexpr std::size_t kTitleGraphemes = 500;

struct ToolSchema {
  std::string name;
  std::int64_t tokens = 0;
};

enum class FileAccess : std::uint8_t { None, Read, Created, Changed };

/// Says what kind of thing a tool does, where that matters to figures. Tools' names differ from agent to
/// agent.
enum class ToolRole : std::uint8_t {
  Other,
  Command,     ///< It runs a shell command, which is the call's subject.
  Question,    ///< It asks the person something, and waits for the answer.
  PlanReview,  ///< It waits for the person to approve a plan.
  Subagent,    ///< It starts a subagent.
  Poll,        ///< It waits for, or looks in on, something that is already running.
};

enum class TodoStatus : std::uint8_t { Unspecified, Pending, InProgress, Done, Dropped };

struct Todo {
  std::string id;  ///< It is empty in a list that is always written whole.
  std::string text;
  TodoStatus status = TodoStatus::Unspecified;

  bool operator==(const Todo&) const = default;
};

/// The position of a line in its log.
struct LogPosition {
  std::int64_t source = 0;  ///< The index of the line's file among the session's sources.
  /// Reading can start at this byte, which begins the line or, in a compressed log, its frame.
  std::uint64_t offset = 0;
  std::int64_t lines_before = 0;  ///< This many lines lie between `offset` and the line.

  auto operator<=>(const LogPosition&) const = default;
};

/// The lines from `first` up to, but not including, `end`.
struct LineRange {
  LogPosition first;
  LogPosition end;

  bool operator==(const LineRange&) const = default;
};

/// The lines that a rewind, a rollback or a revert took out of the conversation, in order.
using UndoneLines = std::vector<LineRange>;

/// How much of a plan's allowance for one period is used.
struct LimitWindow {
  static constexpr std::int64_t kMaxMinutes = std::int64_t{366} * 24 * 60;

  std::int64_t minutes = 0;
  double used_percent = 0;
  std::optional<Time> resets_at;
};

/// The windows of one of a plan's limits, as they stood at one time.
struct LimitReading {
  std::string id;
  std::string name;  ///< It is empty for the plan's general limit.
  Time seen_at = 0;
  std::vector<LimitWindow> windows;

  /// Returns when `window` resets, or the latest that it can if the provider did not say.
  Time end_of(const LimitWindow& window) const {
    return window.resets_at.value_or(seen_at + (window.minutes * 60'000));
  }
};

/// What the agent itself reckons that a session and its subagents have spent on one model, up to `time`.
struct LoggedCost {
  std::string model;
  Time time = 0;
  Tokens tokens;
  double dollars = 0;
};

namespace event {

/// The agent wrote a line. Only the event's time matters.
struct Activity {};

struct SessionStarted {
  std::string id;
  std::optional<std::string> cwd;
  std::optional<Time> created_at;
  /// The session that this one was forked from or, for a subagent, was spawned by.
  std::optional<std::string> parent_id;
  bool is_subagent = false;
  bool is_provisional = false;  ///< True if a later line may repeat this event with better values.
  bool has_transcript = true;   ///< False if nothing is known of what was said or used.

  bool operator==(const SessionStarted&) const = default;
};

/// Everything before this event was copied from an ancestor session. If there are several, the last counts.
struct InheritanceEnded {};

struct TitleChanged {
  std::string title;
};

/// The parent gave this subagent a short name for its task.
struct SubagentNamed {
  std::string name;
};

struct FolderChanged {
  std::string cwd;
};

/// Says whether the agent runs this session for its own purposes, as it does a warm-up or the review of an
/// approval.
struct MarkedInternal {
  bool is_internal = true;
};

/// This line may have undone earlier turns. `Decoder::undone_lines` says which, if any.
struct Rewound {};

/// The user cleared the conversation. Any further prompt goes into this same log.
struct Cleared {};

/// A turn began. If the log gives no number, it is the previous turn's plus one.
struct TurnStarted {
  std::optional<std::int64_t> turn;
};

/// A step began. If the log gives no number, it is the previous step's plus one.
struct StepStarted {
  std::optional<std::int64_t> step;
  /// The time at which the model was asked. If it is unset, this event comes with the model's first output.
  std::optional<Time> requested_at;
};

struct TurnEnded {
  TurnOutcome outcome = TurnOutcome::Completed;
  std::string error;
  bool is_certain = true;          ///< False if the turn only looks ended, and the model may yet go on.
  bool is_at_usage_limit = false;  ///< True if it failed because a plan, a quota or a balance is used up.
};

/// A person typed a prompt, or a subagent was given its task. It is never text that the agent injected.
struct Prompt {
  std::string message_id;
  std::string text;
  std::int64_t attachments = 0;
  /// It is set if the prompt was on an earlier line, and only this one shows that it was a prompt.
  std::optional<LogPosition> earlier_position;
};

/// The agent put text of its own into the conversation, such as instructions, reminders or reports.
struct Injected {
  std::string source;
  std::string text;
};

struct Reply {
  std::string text;
  std::string reasoning;
};

/// A subagent that has no log of its own was given its task, or replied. The session's model sees neither.
struct InlineSubagentMessage {
  std::string text;
  bool is_task = false;
};

struct ToolCalled {
  std::string call_id;
  std::string name;
  /// The arguments are as the model wrote them, which may not be valid JSON.
  std::string arguments;
  std::string subject;  ///< The most informative argument, such as a path, a command or a pattern.
  FileAccess access = FileAccess::None;  ///< Unless it is `None`, `subject` is the file's path.
  /// True if another tool made the call, so that the model sees neither it nor its result.
  bool is_nested = false;
  ToolRole role = ToolRole::Other;
  std::int64_t timeout_milliseconds = 0;  ///< It is 0 unless the model asked for a time limit.
};

/// A call that has been waiting, as for its turn among others, began to run.
struct ToolStarted {
  std::string call_id;
};

/// The agent asked the person whether a tool may run, and waits for the answer.
struct ApprovalAsked {
  std::string id;
  std::string call_id;
  std::string tool;
  std::string reason;
};

struct ApprovalDecided {
  std::string id;
};

struct ToolReturned {
  std::string call_id;
  std::string text;
  std::int64_t attachments = 0;
  std::optional<ContextItem> item;  ///< The message that the result became in the model's context.
  bool is_error = false;
  /// It is set if a command failed, which need not be an error of the tool.
  std::optional<std::int64_t> exit_code;
  bool has_created_file = false;
  /// True if the result's time means nothing: the log has no line for it, or the agent made it up after a
  /// crash.
  bool is_synthetic = false;
  std::string todo_id;  ///< The id of the to-do that the call created, if any.

  bool has_failed() const { return is_error || exit_code.has_value(); }
};

/// A person typed these words to refuse a tool call, or to answer the question that it asked. The event
/// follows the call's result.
struct Answered {
  std::string call_id;
  std::string text;
};

/// The agent wrote its whole to-do list, or changed some items. A field that is empty keeps its value.
struct TodosChanged {
  /// If a tool call made the change, the change is dropped when that call fails.
  std::string call_id;
  bool is_whole_list = false;
  std::vector<Todo> todos;
};

/// A tool call touched a file that its own subject does not name.
struct FileTouched {
  std::string call_id;
  std::string path;
  FileAccess access = FileAccess::Read;
};

/// Reports the tokens that a model call has used so far. A later sample of the same call replaces it.
struct UsageSampled {
  ModelCallId call;
  Tokens tokens;
  /// If it is unset, the model is that of the last `ModelChanged`.
  std::optional<std::string> model;
  ModelCallKey key = 0;
  std::int64_t hour_cache_writes = 0;  ///< The part of the cache writes that is kept for an hour.
  /// True if a `UsageRaised` may follow for this call.
  bool may_be_raised = false;
  /// True if a subagent without a log of its own made the call. It is billed to this session, but it ran in
  /// another context.
  bool is_inline_subagent = false;
  BillingFacts billing;
  /// It is set to the last request's prompt if `tokens` is the sum of several requests.
  std::optional<std::int64_t> last_prompt_tokens;

  std::int64_t context_tokens() const { return last_prompt_tokens.value_or(tokens.prompt()); }
};

/// The model consulted another model in the middle of its call. That is billed as a call of its own, and is
/// no part of the context.
struct AdvisorConsulted {
  std::string model;
  Tokens tokens;
  std::int64_t hour_cache_writes = 0;
  RateModes modes;
  ModelCallKey key = 0;
};

/// A tool that the latest call asked for made this many web searches, each of which has a fee.
struct WebSearched {
  std::int64_t count = 0;
};

/// The provider told how much of the account's plan is used.
struct LimitsReported {
  LimitReading reading;
};

/// The last call with this key, which is no longer the latest, turns out to have used this many more tokens.
struct UsageRaised {
  ModelCallKey key = 0;
  Tokens by;
};

/// A `UsageRaised` can refer to at most this many calls before the latest.
constexpr std::size_t kRaisableCalls = 8;

/// A model call failed, and will be tried again after a pause.
struct RetryPlanned {
  std::string reason;
  std::int64_t delay_milliseconds = 0;
};

/// The call is made again, so its next sample adds to the failed attempt's instead of replacing it.
struct CallRetried {
  ModelCallId call;
};

struct ModelChanged {
  std::optional<std::string> model;
  std::optional<std::int64_t> context_window;
  /// The agent compacts by default once the prompt has this many tokens.
  std::optional<std::int64_t> compacts_at;
};

/// The preamble changed. It is what each request carries besides the messages: the system prompt and the tool
/// schemas. Their sizes are estimates.
struct PreambleChanged {
  /// Each size is unset if the log does not hold that part.
  std::optional<std::int64_t> system_tokens = 0;
  std::optional<std::int64_t> tools_tokens = 0;
  std::optional<Digest> system_digest;  ///< It is unset if the system prompt is a message.
  Digest tools_digest = 0;
  std::vector<ToolSchema> tools;
};

struct ContextAppended {
  ContextItem item;
  /// True if the agent adds the message's estimated size to its own figure for the next request.
  bool counts_toward_projection = true;
};

/// All messages leave the context. Its size is unknown until a call or an estimate gives it.
struct ContextCleared {};

struct ContextEstimated {
  std::int64_t tokens = 0;
};

/// The agent logged a tally, which is its own running total of tokens for the session and its subagents. A
/// tally includes calls that have no line in any log.
struct Tallied {
  std::vector<std::pair<std::string, Tokens>> by_model;
  /// True if it started from the total of the session that this one was forked from.
  bool includes_ancestors = false;
  /// It is empty if the agent says that it had to guess a price. The times are not set.
  std::vector<LoggedCost> costs;
};

/// `item` takes the place of the items from `first_id` to `last_id`, by their position in the context.
struct ContextReplaced {
  /// Says which size of the removed items the agent's own breakdown uses: `declared_tokens`, or the sum of
  /// the items' own sizes.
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
  /// The usage of the call that wrote the summary. It is billed, but the agent's meter leaves it out.
  std::optional<Tokens> tokens;
  ModelCallKey key = 0;
  /// True if the last sampled call wrote the summary, in which case `tokens` is unset.
  bool is_by_last_call = false;
};

/// Part of the log could not be read.
struct Damaged {
  Warning warning;
};

/// The decoder does not know this kind of line. A kind that it knows and has no use for gives no such event.
struct UnknownLine {
  std::string kind;
  std::string agent_version;  ///< It is empty if the log does not give it.
};

/// The log as a whole cannot be read, so none of its figures may be shown.
struct Refused {
  Warning reason;
};

}  // namespace event

/// One fact from a log, with its time if the log gives one.
struct Event {
  std::optional<Time> time;
  std::variant<event::Activity, event::SessionStarted, event::InheritanceEnded, event::TitleChanged,
               event::FolderChanged, event::TurnStarted, event::StepStarted, event::TurnEnded, event::Prompt,
               event::Injected, event::Reply, event::ToolCalled, event::ToolReturned, event::UsageSampled,
               event::UsageRaised, event::MarkedInternal, event::Rewound, event::InlineSubagentMessage,
               event::CallRetried, event::ModelChanged, event::PreambleChanged, event::ContextAppended,
               event::ContextReplaced, event::ContextCleared, event::ContextEstimated, event::FileTouched,
               event::TodosChanged, event::Tallied, event::Cleared, event::Compacted, event::Answered,
               event::SubagentNamed, event::ToolStarted, event::ApprovalAsked, event::ApprovalDecided,
               event::RetryPlanned, event::AdvisorConsulted, event::WebSearched, event::LimitsReported,
               event::UnknownLine, event::Damaged, event::Refused>
      what;
  // The code that reads the lines fills in the fields below. Decoders do not.
  LogPosition position;
  bool is_undone = false;  ///< True if the line is among the log's `UndoneLines`.
};

/// This is the entry index of everything that comes before the first prompt.
constexpr std::int64_t kBeforeFirstPrompt = -1;

/// The entries of the conversation count up from 0. Those that were undone count down from this index.
constexpr std::int64_t kFirstUndoneEntry = -2;

constexpr bool is_undone_entry(std::int64_t index) {
  return index <= kFirstUndoneEntry;
}

/// The point in the conversation at which something happened.
struct Place {
  /// The index of the last prompt before this point, even if that prompt's turn has ended.
  std::int64_t entry = kBeforeFirstPrompt;
  std::int64_t turn = 0;
  std::int64_t step = 0;

  bool operator==(const Place&) const = default;
};

/// Numbers a log's entries, turns and steps.
struct PlaceFold {
  Place place;
  std::int64_t entry_count = 0;
  std::int64_t undone_count = 0;

  void apply(const Event& event) {
    if (const auto* new_turn = std::get_if<event::TurnStarted>(&event.what)) {
      place.turn = new_turn->turn.value_or(place.turn + 1);
      place.step = 0;
    } else if (const auto* new_step = std::get_if<event::StepStarted>(&event.what)) {
      place.step = new_step->step.value_or(place.step + 1);
    } else if (std::holds_alternative<event::Prompt>(event.what)) {
      place.entry = event.is_undone ? kFirstUndoneEntry - undone_count++ : entry_count++;
    }
    if (!event.is_undone) place.entry = entry_count - 1;
  }
};

}  // namespace wi
