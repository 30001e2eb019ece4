#include "agents/dsh/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "agents/common/token_estimate.h"
#include "agents/common/tool_arguments.h"
#include "agents/common/usage_limits.h"
#include "agents/dsh/content.h"
#include "base/hash.h"
#include "base/text/text.h"

namespace wi::dsh {
namespace {

using fields::count;
using fields::field;
using fields::Object;
using fields::optional_count;
using fields::optional_object;
using fields::optional_text;
using fields::text;
using fields::text_or_empty;

/// This is far more than DSH runs at once. It bounds the state for a log of calls without results.
constexpr std::size_t kMaxOpenCalls = 256;

/// Returns the size at which DSH compacts unless its profile says otherwise, which the log does not record.
/// From 0.1.7, which brought format v4, it also leaves room for the reply and for a summary. In a window too
/// small for those and for the messages that it keeps, it compacts only once a request has overflowed.
std::optional<std::int64_t> compaction_threshold(const RecordContext& context) {
  constexpr std::int64_t kThresholdPercent = 80;
  constexpr std::int64_t kKeptPercent = 16;
  constexpr std::int64_t kSummaryTokens = 65'536;
  const std::int64_t window = context.context_window.value_or(0);
  if (window == 0) return std::nullopt;
  const std::int64_t share = window * kThresholdPercent / 100;
  if (context.format_version < 4) return share;

  const std::int64_t message_budget = window - context.reserved_output_tokens;
  const std::int64_t threshold = std::min(share, message_budget - kSummaryTokens);
  return threshold > message_budget * kKeptPercent / 100 ? std::optional(threshold) : std::nullopt;
}

ModelCallId read_call(Object& data) {
  return {count(field(data, "turn")), count(field(data, "step"))};
}

Tokens read_usage(Object usage) {
  Tokens tokens;
  tokens.uncached_input = optional_count(usage, "inputTokens").value_or(0);
  tokens.output = optional_count(usage, "outputTokens").value_or(0);
  tokens.cache_read = optional_count(usage, "cacheReadTokens").value_or(0);
  tokens.cache_write = optional_count(usage, "cacheWriteTokens").value_or(0);
  return tokens;
}

std::optional<Tokens> usage_in_chunk(Object chunk) {
  if (text(field(chunk, "type")) != "usage") return std::nullopt;
  return read_usage(field(chunk, "usage"));
}

std::optional<Tokens> last_usage_in_stream(Object& data) {
  std::optional<Tokens> last;
  if (std::optional<fields::Value> stream = fields::find(data, "stream")) {
    for (Object part : stream->get_array()) {
      if (text(field(part, "type")) != "chunk") continue;
      if (const std::optional<Tokens> usage = usage_in_chunk(field(part, "chunk"))) last = usage;
    }
  }
  return last;
}

TurnOutcome outcome_of(std::string_view kind) {
  if (kind == "error") return TurnOutcome::Failed;
  if (kind == "aborted" || kind == "interrupted" || kind == "forked") return TurnOutcome::Interrupted;
  if (kind == "max-tokens") return TurnOutcome::OutputLimit;
  return kind == "blocked" ? TurnOutcome::Blocked : TurnOutcome::Completed;
}

/// Returns one field of the message's `source`.
std::string from_source(Object& message, std::string_view key) {
  std::optional<Object> source = fields::object_if_any(message, "source");
  return source ? text_or_empty(*source, key) : "";
}

MessageSource source_of(Object& message) {
  // Up to v3 most injected text is of the kind "plugin", and the plugin is named beside it.
  const std::string kind = from_source(message, "kind");
  if (kind == "agent-message") return {.author = kind, .sender_id = from_source(message, "senderSessionId")};
  if (kind == "user-question-reply") return {.author = kind, .call_id = from_source(message, "callId")};
  const std::string plugin = kind == "plugin" ? from_source(message, "plugin") : "";
  if (plugin == "compact" || kind == "compact-checkpoint") return {std::string(kSummarySource)};
  return {plugin.empty() || plugin == "user" ? kind : plugin};
}

/// Returns empty content unless the field is an array.
Content optional_blocks(Object& data, std::string_view key) {
  std::optional<fields::Value> blocks = fields::find(data, key);
  return blocks && blocks->type() == simdjson::ondemand::json_type::array ? read_blocks(*blocks) : Content{};
}

/// In format v3, DSH's breakdown measures whatever a replacement removes. In other versions it does that only
/// for the system prompt.
event::ContextReplaced::Basis basis_for(const ContextItem& replacement, std::int64_t format_version) {
  using Basis = event::ContextReplaced::Basis;
  return format_version == 3 || replacement.kind == ItemKind::SystemPrompt ? Basis::Measured
                                                                           : Basis::Declared;
}

/// Reads a call that `run_code` made. The records of its start and of its end both describe it.
event::ToolCalled read_nested_call(Object& data) {
  event::ToolCalled called{
      .call_id = text_or_empty(data, "subCallId"), .name = text_or_empty(data, "name"), .is_nested = true};
  if (std::optional<fields::Value> arguments = fields::find(data, "arguments")) {
    called.arguments = arguments->raw_json().value();
  }
  return called;
}

/// Turns one record into events. It has one method for each type of record.
class RecordTranslator {
 public:
  RecordTranslator(const LogRecord& record, RecordContext& context, std::vector<Event>& events)
      : record_(record),
        context_(context),
        declared_removal_(std::exchange(context.declared_removal, {})),
        events_(events) {}

  void emit(auto what) { events_.push_back({record_.time, std::move(what)}); }

  void turn_start(Object& data) {
    emit(event::TurnStarted{count(field(data, "turn"))});
    context_.open_calls.clear();
  }

  void step_start(Object& data) {
    emit(event::StepStarted{optional_count(data, "step").value_or(0), record_.time});
  }

  void turn_end(Object& data) {
    Object reason = field(data, "reason");
    event::TurnEnded ended{.outcome = outcome_of(text(field(reason, "kind")))};
    if (ended.outcome == TurnOutcome::Failed) {
      std::optional<Object> error = optional_object(reason, "error");
      if (error) ended.error = optional_text(*error, "message").value_or("");
      ended.is_at_usage_limit = error && is_usage_limit(text_or_empty(*error, "code"), ended.error);
    }
    emit(std::move(ended));
  }

  void user_message(Object& message) {
    Content content = read_content(message, Role::User);
    const MessageSource source = source_of(message);
    std::optional<std::string> prompt = context_.prompts.take(source, content);
    if (!prompt) {
      // A person may answer a question after the tool has given up waiting.
      if (!source.call_id.empty()) answer(source.call_id, answers_in(content.text));
      inject(std::move(content), source.author);
      return;
    }
    std::string id = optional_text(message, "id").value_or("");
    const ContextItem item{record_.seq, content.tokens, ItemKind::Prompt};
    // The prompt comes first, so that its message is placed in the entry that it begins.
    place_in_context(item, event::Prompt{std::move(id), std::move(*prompt), content.attachments});
  }

  void command_run(Object& data) {
    const std::string name = text_or_empty(data, "name");
    context_.prompts.note_command(name, text_or_empty(data, "args"));
  }

  void command_done(Object& data) {
    if (text_or_empty(data, "kind") == "error") context_.prompts.note_failed_command();
  }

  void developer_message(Object& data) {
    Object message = field(data, "message");
    Content content = read_content(message, Role::Developer);
    inject(std::move(content), source_of(message).author);
  }

  void assistant_message(Object& data) {
    const ModelCallId call = read_call(data);
    Object message = field(data, "message");
    Content content = read_content(message, Role::Assistant);
    const std::optional<std::string> model = unless_empty(from_source(message, "model"));
    const ModelCallKey key = key_of(text_or_empty(message, "id"));
    const std::optional<Object> usage = optional_object(data, "usage");
    // The sample comes first, so that a reply counts as growth since its own call.
    sample(call, usage ? read_usage(*usage) : last_usage_in_stream(data), model, key);
    const ContextItem item{.id = record_.seq,
                           .tokens = content.tokens,
                           .kind = ItemKind::Reply,
                           .parts = std::move(content.parts)};
    place_in_context(item, event::Reply{std::move(content.text), std::move(content.reasoning)});
  }

  void assistant_chunk(Object& data) {
    const ModelCallId call = read_call(data);
    sample(call, usage_in_chunk(field(data, "chunk")));
  }

  void assistant_attempt(Object& data) {
    const ModelCallId call = read_call(data);
    sample(call, last_usage_in_stream(data));
  }

  void system_message(Object& data) {
    Object message = field(data, "message");
    const Content content = read_system_prompt(message, context_.format_version);
    const ContextItem item{record_.seq, content.tokens, ItemKind::SystemPrompt, digest_of(content.text)};
    place_in_context(item, event::Activity{});
  }

  void tool_call(Object& data) {
    event::ToolCalled called{text_or_empty(data, "callId"), text_or_empty(data, "name"),
                             text_or_empty(data, "arguments")};
    OpenCall call = interpret_call(called);
    if (call.kind != ToolKind::Other && context_.open_calls.size() < kMaxOpenCalls)
      context_.open_calls.push_back(std::move(call));
    emit(std::move(called));
  }

  void tool_result(Object& data) {
    Object message = field(data, "message");
    event::ToolReturned returned{.call_id = from_source(message, "callId")};
    Content content = read_content(message, Role::Tool);
    returned.is_error = content.is_error || fields::is_true(message, "isError");
    if (std::optional<Object> error = fields::object_if_any(data, "error")) {
      const std::string code = text_or_empty(*error, "code");
      returned.is_error = true;
      returned.is_synthetic = code == "TOOL_OUTCOME_UNKNOWN" || code == "TOOL_NOT_STARTED";
    }
    const ContextItem item{record_.seq, content.tokens, ItemKind::ToolResult, digest_of(content.text)};
    returned.item = item;
    const OpenCall call = take_open_call(returned.call_id);
    ResultFacts facts = complete(returned, call, std::move(content));
    place_in_context(item, std::move(returned));
    emit_facts(call, std::move(facts));
  }

  void nested_call(Object& data) {
    event::ToolCalled called = read_nested_call(data);
    interpret_call(called);
    emit(std::move(called));
  }

  void nested_result(Object& data) {
    event::ToolCalled called = read_nested_call(data);
    const OpenCall call = interpret_call(called);
    event::ToolReturned returned{.call_id = call.id, .is_error = fields::is_true(data, "isError")};
    ResultFacts facts = complete(returned, call, optional_blocks(data, "content"));
    emit(std::move(returned));
    emit_facts(call, std::move(facts));
  }

  void approval_asked(Object& data) {
    emit(event::ApprovalAsked{text_or_empty(data, "id"), text_or_empty(data, "callId"),
                              text_or_empty(data, "toolName"), text_or_empty(data, "reason")});
  }

  void approval_decided(Object& data) { emit(event::ApprovalDecided{text_or_empty(data, "id")}); }

  void subagent_descriptor(Object& data) {
    if (std::string label = text_or_empty(data, "label"); !label.empty())
      emit(event::SubagentNamed{std::move(label)});
  }

  void retry_planned(Object& data) {
    event::RetryPlanned retry{.delay_milliseconds = optional_count(data, "delayMs").value_or(0)};
    if (std::optional<Object> failure = fields::object_if_any(data, "failure"))
      retry.reason = text_or_empty(*failure, "message");
    emit(std::move(retry));
  }

  void retry_started(Object& data) { emit(event::CallRetried{read_call(data)}); }

  void request_header(Object& data) {
    Object header = field(data, "header");
    const std::optional<std::int64_t> threshold_before = compaction_threshold(context_);
    std::optional<Object> config = fields::object_if_any(header, "config");
    context_.reserved_output_tokens = config ? optional_count(*config, "maxTokens").value_or(0) : 0;
    emit(read_preamble(header));
    if (compaction_threshold(context_) != threshold_before) emit_model();
  }

  void request_context(Object& data) {
    context_.model = optional_text(data, "model").value_or("");
    context_.context_window = optional_count(data, "contextWindow");
    emit_model();
  }

  void compaction_prune(Object& data) {
    Object range = field(data, "shadowedRange");
    context_.declared_removal = {count(field(range, "start")), count(field(range, "end")),
                                 count(field(data, "shadowedTokenCount"))};
  }

  void compaction_summary(Object& data) {
    compaction_prune(data);
    event::Compacted compacted{optional_blocks(data, "summary").text,
                               unless_empty(text_or_empty(data, "model"))};
    if (const std::optional<Object> usage = optional_object(data, "usage"))
      compacted.tokens = read_usage(*usage);
    compacted.key = key_of(text_or_empty(data, "compactionId"));
    emit(std::move(compacted));
  }

  void todos(Object& data) {
    event::TodosChanged change{.is_whole_list = true};
    for (Object todo : field(data, "todos").get_array())
      change.todos.push_back({.text = text_or_empty(todo, "content"),
                              .status = todo_status_named(text_or_empty(todo, "status"))});
    emit(std::move(change));
  }

  void title(Object& data) { emit(event::TitleChanged{std::string(text(field(data, "title")))}); }

  void folder_change(Object& data) {
    if (std::optional<std::string> cwd = optional_text(data, "cwd"))
      emit(event::FolderChanged{std::move(*cwd)});
  }

  /// Every resume writes a `session/end-seed` too, but without the "inherited" flag.
  void end_seed(Object& data) {
    if (!fields::is_true(data, "inherited")) return;
    context_.prompts.note_end_of_copy();
    if (context_.is_seeded) emit(event::InheritanceEnded{});
  }

 private:
  void emit_model() {
    emit(event::ModelChanged{unless_empty(context_.model), context_.context_window,
                             compaction_threshold(context_)});
  }

  /// If a provider gives several calls one id, the result belongs to the earliest.
  OpenCall take_open_call(const std::string& id) {
    const auto open = std::ranges::find(context_.open_calls, id, &OpenCall::id);
    if (open == context_.open_calls.end()) return {id};
    OpenCall call = std::move(*open);
    context_.open_calls.erase(open);
    return call;
  }

  static ResultFacts complete(event::ToolReturned& returned, const OpenCall& call, Content content) {
    returned.text = std::move(content.text);
    returned.attachments = content.attachments;
    return interpret_result(call, returned);
  }

  void emit_facts(const OpenCall& call, ResultFacts facts) {
    answer(call.id, std::move(facts.answer));
    for (event::FileTouched& file : facts.patched_files) emit(std::move(file));
  }

  void answer(const std::string& call_id, std::string words) {
    if (!words.empty()) emit(event::Answered{call_id, std::move(words)});
  }

  void sample(ModelCallId call, const std::optional<Tokens>& tokens,
              const std::optional<std::string>& model = {}, ModelCallKey key = 0) {
    if (tokens) emit(event::UsageSampled{call, *tokens, model, key});
  }

  /// The key is made of the id and the time, because both survive a fork and a conversion of the log.
  ModelCallKey key_of(const std::string& id) const {
    return id.empty() ? 0 : stable_hash(fmt::format("dsh {} {}", id, record_.time));
  }

  void inject(Content content, const std::string& author) {
    const ContextItem item{.id = record_.seq, .tokens = content.tokens, .source = author};
    place_in_context(item, event::Injected{author, std::move(content.text)});
  }

  /// `message` is emitted only if it is appended, as a replacement is not new to the conversation.
  void place_in_context(const ContextItem& item, auto message) {
    std::optional<fields::Value> operation = fields::find(record_.fields, "surfaceOp");
    if (!operation) return;
    if (operation->type() != simdjson::ondemand::json_type::string) {
      replace_in_context(item, operation->get_object());
      return;
    }
    emit(std::move(message));
    emit(event::ContextAppended{item});
  }

  void replace_in_context(const ContextItem& item, Object operation) {
    const auto range_end = [&](std::string_view key, std::string_view key_before_v3) {
      const std::optional<std::int64_t> seq = optional_count(operation, key);
      return seq ? *seq : count(field(operation, key_before_v3));
    };
    event::ContextReplaced replaced{.item = item,
                                    .first_id = range_end("startSeq", "start"),
                                    .last_id = range_end("endSeq", "end"),
                                    .basis = basis_for(item, context_.format_version)};

    if (declared_removal_ && declared_removal_->first_seq == replaced.first_id &&
        declared_removal_->last_seq == replaced.last_id) {
      replaced.declared_tokens = declared_removal_->tokens;
    } else if (declared_removal_) {
      emit(event::Damaged{{"compaction-mismatch",
                           fmt::format("Event {} replaces other messages than its compaction names, so the "
                                       "context figures may be too high.",
                                       record_.seq)}});
    }
    emit(replaced);
  }

  const LogRecord& record_;
  RecordContext& context_;
  std::optional<DeclaredRemoval> declared_removal_;
  std::vector<Event>& events_;
};

struct RecordType {
  std::string_view name;
  void (RecordTranslator::*read)(Object& data);
};

constexpr std::array kRecordTypes{
    RecordType{"assistant/chunk", &RecordTranslator::assistant_chunk},
    RecordType{"assistant/message", &RecordTranslator::assistant_message},
    RecordType{"assistant/attempt", &RecordTranslator::assistant_attempt},
    RecordType{"user/message", &RecordTranslator::user_message},
    RecordType{"system/message", &RecordTranslator::system_message},
    RecordType{"developer/message", &RecordTranslator::developer_message},
    RecordType{"tool/result", &RecordTranslator::tool_result},
    RecordType{"tool/call", &RecordTranslator::tool_call},
    RecordType{"tool/code-dispatch-start", &RecordTranslator::nested_call},
    RecordType{"tool/code-dispatch", &RecordTranslator::nested_result},
    RecordType{"tool/ptc-dispatch-start", &RecordTranslator::nested_call},
    RecordType{"tool/ptc-dispatch", &RecordTranslator::nested_result},
    RecordType{"step/start", &RecordTranslator::step_start},
    RecordType{"turn/start", &RecordTranslator::turn_start},
    RecordType{"turn/end", &RecordTranslator::turn_end},
    RecordType{"approval/asked", &RecordTranslator::approval_asked},
    RecordType{"approval/decided", &RecordTranslator::approval_decided},
    RecordType{"subagent/descriptor", &RecordTranslator::subagent_descriptor},
    RecordType{"llm/retry", &RecordTranslator::retry_planned},
    RecordType{"llm/retry-started", &RecordTranslator::retry_started},
    RecordType{"request/header", &RecordTranslator::request_header},
    RecordType{"request/context", &RecordTranslator::request_context},
    RecordType{"compaction/summary", &RecordTranslator::compaction_summary},
    RecordType{"compaction/prune", &RecordTranslator::compaction_prune},
    RecordType{"todo/write", &RecordTranslator::todos},
    RecordType{"session/title", &RecordTranslator::title},
    RecordType{"session/end-seed", &RecordTranslator::end_seed},
    RecordType{"working-directory/change", &RecordTranslator::folder_change},
    RecordType{"workspace-root/change", &RecordTranslator::folder_change},
    RecordType{"command/run", &RecordTranslator::command_run},
    RecordType{"command/done", &RecordTranslator::command_done},
};

/// The other types that DSH declares, from 0.1.0 to 0.2.3. No figure depends on them.
constexpr auto kUnusedRecordTypes = std::to_array<std::string_view>({
    "action-cards/decision",
    "agent-preset/selected",
    "agent/inbox/spliced",
    "approval/policy",
    "compaction/end",
    "compaction/start",
    "deliverables/presented",
    "feedback/message-delete",
    "feedback/message-put",
    "feedback/record",
    "goal/change",
    "hook/invoked",
    "hook/result",
    "image/offload",
    "job/registered",
    "job/settled",
    "model/selection",
    "permission/preset",
    "plan/mode",
    "sandbox/mode",
    "schedule/change",
    "session-log-deepseek/delivery-accepted",
    "session/title-llm-request",
    "step/end",
    "subagent-name/bound",
    "subagent/catalog",
    "subagent/model-selection-policy",
    "team/member",
    "team/message/delivered",
    "team/message/queued",
    "team/task",
    "tool-workflow/agent-end",
    "tool-workflow/agent-start",
    "tool-workflow/run-end",
    "tool-workflow/run-start",
    "web/deepseek-search-llm-request",
    "workspace/changes",
});

}  // namespace

void translate(const LogRecord& record, RecordContext& context, std::vector<Event>& events) {
  RecordTranslator translator(record, context, events);
  // DSH writes a `session/end-seed` when a session is merely looked at, so that is not activity.
  if (record.type != "session/end-seed") translator.emit(event::Activity{});
  const auto* known = std::ranges::find(kRecordTypes, record.type, &RecordType::name);
  if (known != kRecordTypes.end()) {
    Object data = field(record.fields, "data");
    (translator.*known->read)(data);
  } else if (std::ranges::find(kUnusedRecordTypes, record.type) == kUnusedRecordTypes.end()) {
    translator.emit(event::UnknownLine{std::string(record.type)});
  }
}

}  // namespace wi::dsh
