#include "agents/claude/conversation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "agents/claude/agent.h"
#include "agents/claude/user_text.h"
#include "agents/common/tool_arguments.h"
#include "agents/common/usage_limits.h"
#include "base/hash.h"
#include "base/text/text.h"

namespace wi::claude {
namespace {

/// Turns one line of the conversation into events. It has one method for each type of line.
class LineTranslator {
 public:
  LineTranslator(Line& line, ReadDepth depth, ConversationState& conversation, std::vector<Event>& events)
      : line_(line),
        message_(line.message),
        depth_(depth),
        state_(conversation),
        events_(events),
        out_(events, line.time, conversation.item_count) {}

  void user(const LogPosition& position) {
    if (!message_.results.empty()) {
      results();
    } else if (line_.is_summary) {
      out_.emit(event::Compacted{std::string(summary_within(message_.body.text))});
      out_.inject(std::string(kSummarySource), std::move(message_.body));
    } else if (message_.body.text.starts_with("[Request interrupted")) {
      state_.is_model_at_work = false;
      out_.emit(event::TurnEnded{TurnOutcome::Interrupted});
    } else if (line_.is_meta) {
      meta();
    } else {
      separate_context();
      typed_or_injected(position);
    }
    inject_context();
  }

  void assistant() {
    // Claude Code wrote this message itself, with a usage of zeros.
    if (message_.model == "<synthetic>") {
      if (line_.is_api_error) emit_apparent_end(TurnOutcome::Failed, std::move(message_.body.text));
      return;
    }
    // A few commands, such as /plan, print something and then send their arguments to the model.
    const PendingCommand& command = state_.command;
    if (!command.has_output || (!command.is_within_turn && command.typed.find(' ') != std::string::npos))
      make_command_a_prompt();
    state_.command = {};

    note_model();
    if (begins_step()) out_.emit(event::StepStarted{.requested_at = request_time()});
    if (!message_.id.empty()) state_.reply_id = message_.id;
    sample(/*is_inline_subagent=*/false);

    // Old builds never give a reason for stopping, and new ones give it on every line of the reply.
    const bool seems_final =
        !message_.body.text.empty() && message_.calls.empty() && message_.stop_reason != "tool_use";
    state_.outcome = TurnOutcome::Completed;
    state_.is_model_at_work = true;
    out_.reply({std::move(message_.body.text), std::move(message_.reasoning)});
    if (depth_ != ReadDepth::Whole) message_.calls.clear();
    for (event::ToolCalled& called : message_.calls) out_.call(with_subject(std::move(called)));
    if (seems_final)
      emit_apparent_end(message_.stop_reason == "max_tokens" ? TurnOutcome::OutputLimit
                                                             : TurnOutcome::Completed);
  }

  /// A prompt that is typed while a tool runs is an attachment, and gets no `user` line.
  void attachment() {
    if (!line_.is_queued_prompt) return out_.inject(line_.subtype, std::move(message_.body));
    separate_context();
    const Injection* const injection = find_injection(message_.body.text);
    if (injection == nullptr && is_from_a_person() && !is_body_empty()) {
      out_.prompt(line_.uuid, std::move(message_.body));
    } else {
      out_.inject(injection != nullptr ? injection->source : line_.subtype, std::move(message_.body));
    }
    inject_context();
  }

  void request() {
    constexpr std::size_t kRecentRequests = 8;
    if (state_.requests.size() == kRecentRequests) state_.requests.erase(state_.requests.begin());
    if (line_.time) state_.requests.push_back({digest_of(line_.request_id), *line_.time});
  }

  void system() {
    if (line_.subtype == "api_error")
      out_.emit(event::RetryPlanned{std::move(line_.error), line_.retry_delay_milliseconds});
    if (command_in(message_.body.text) == "/clear") out_.emit(event::Cleared{});
    if (message_.body.text.starts_with("<local-command-std")) end_local_command();
    if (line_.subtype == "turn_duration" && state_.outcome == TurnOutcome::Completed)
      out_.emit(event::TurnEnded{});
    if (line_.subtype != "compact_boundary") return;

    const Compaction& compaction = line_.compaction;
    out_.emit(event::ContextCleared{});
    if (compaction.tokens_after) out_.emit(event::ContextEstimated{*compaction.tokens_after});
    if (!compaction.is_automatic || !compaction.tokens_before) return;
    state_.compacts_at = compaction.tokens_before;
    announce_model();
  }

  /// The subagent's tools are nested in the call that started it, and nothing of it enters the session's
  /// context.
  void inline_subagent() {
    const bool is_task = line_.type == "user";
    if (is_task) state_.replies.note_tool_result();
    if (is_task) bill_searches();
    if (line_.type == "assistant") sample(/*is_inline_subagent=*/true);
    if ((is_task || line_.type == "assistant") && message_.results.empty() &&
        !trim(message_.body.text).empty())
      out_.emit(event::InlineSubagentMessage{std::move(message_.body.text), is_task});
    if (depth_ != ReadDepth::Whole) return;
    for (event::ToolCalled& called : message_.calls) {
      called.is_nested = true;
      out_.emit(with_subject(std::move(called)));
    }
    for (event::ToolReturned& returned : message_.results) out_.emit(with_outcome(std::move(returned)));
  }

 private:
  std::optional<Time> request_time() const {
    const auto sent = std::ranges::find(state_.requests, digest_of(line_.request_id), &SentRequest::id);
    return line_.request_id.empty() || sent == state_.requests.end() ? std::nullopt
                                                                     : std::optional(sent->time);
  }

  bool is_from_a_person() const { return line_.origin.empty() || line_.origin == "human"; }
  bool is_body_empty() const { return trim(message_.body.text).empty() && message_.body.attachments == 0; }

  void separate_context() {
    const std::string leading = take_leading_context(message_.body.text);
    message_.context.append(message_.context.empty() || leading.empty() ? "" : "\n").append(leading);
  }

  /// The context comes after its prompt, so that it is in that prompt's entry.
  void inject_context() {
    const char* const source = trim(message_.context).starts_with("<ide_") ? "ide" : "reminder";
    out_.inject(source, {std::move(message_.context)});
  }

  /// Handles text that Claude Code marks as its own. Right after a command, that is the command's
  /// instructions.
  void meta() {
    const Injection* const injection = find_injection(message_.body.text);
    const bool is_caveat = injection != nullptr || message_.body.text.starts_with("Caveat:");
    const bool is_instructions =
        !is_caveat && !is_body_empty() && !state_.command.has_output && make_command_a_prompt();
    const std::string source = is_from_a_person() ? "reminder" : line_.origin;
    if (injection != nullptr) return out_.inject(injection->source, std::move(message_.body));
    out_.inject(is_instructions || is_caveat ? "command" : source, std::move(message_.body));
  }

  void typed_or_injected(const LogPosition& position) {
    MessageText& body = message_.body;
    if (is_body_empty() && !message_.context.empty()) return;
    if (std::optional<std::string> command = command_in(body.text))
      return begin_command(std::move(*command), position);

    const Injection* injection = find_injection(body.text);
    // A subagent's task is its prompt, whoever it is from.
    if (line_.is_sidechain && line_.parent_uuid.empty() && trim(body.text).starts_with("<teammate-message")) {
      body.text = std::string(teammate_words(body.text));
      injection = nullptr;
    }
    if (trim(body.text).starts_with("<local-command-std")) end_local_command();
    if (injection == nullptr || injection->begins_turn) start_turn();
    if (injection == nullptr && (is_from_a_person() || line_.is_sidechain)) {
      state_.is_model_at_work = true;
      out_.prompt(line_.uuid, std::move(body));
    } else {
      out_.inject(injection != nullptr ? injection->source : line_.origin, std::move(body));
    }
  }

  void begin_command(std::string typed, const LogPosition& position) {
    const bool is_clear = typed == "/clear" || typed.starts_with("/clear ");
    const bool is_within_turn = state_.is_model_at_work;
    start_turn();
    state_.command = {std::move(typed),          line_.uuid, position,      line_.time,
                      message_.body.attachments, false,      is_within_turn};
    if (!is_clear) return;
    out_.emit(event::Cleared{});
    end_local_command();
    state_.command = {};
  }

  /// Returns false if no command was waiting.
  bool make_command_a_prompt() {
    if (state_.command.typed.empty()) return false;
    PendingCommand command = std::exchange(state_.command, {});
    // Its output seemed to end the turn.
    if (command.has_output) out_.emit(event::TurnStarted{});
    EventWriter(events_, command.time, state_.item_count)
        .prompt(std::move(command.uuid), {std::move(command.typed), command.attachments}, command.position);
    state_.is_model_at_work = true;
    return true;
  }

  void end_local_command() {
    PendingCommand& command = state_.command;
    if (command.typed.empty() || std::exchange(command.has_output, true)) return;
    out_.inject("command", {command.typed});
    out_.emit(event::TurnEnded{.is_certain = false});
  }

  static event::ToolReturned with_outcome(event::ToolReturned returned) {
    if (returned.is_error) returned.exit_code = exit_code_after("Exit code ", returned.text);
    returned.has_created_file = returned.text.starts_with("File created successfully");
    return returned;
  }

  void results() {
    state_.replies.note_tool_result();
    bill_searches();
    for (event::ToolReturned& returned : message_.results) {
      event::Answered answer{returned.call_id, std::exchange(line_.answers.text, "")};
      if (answer.text.empty()) answer.text = answer_in(returned.text);
      out_.result(with_outcome(std::move(returned)));
      if (!answer.text.empty()) out_.emit(std::move(answer));
    }
    out_.inject("reminder", std::move(message_.body));
  }

  const std::string& reply_id() const { return message_.id.empty() ? line_.uuid : message_.id; }
  ModelCallKey call_key() const { return stable_hash("claude " + reply_id()); }
  Digest stop_reason() const { return message_.stop_reason.empty() ? 0 : stable_hash(message_.stop_reason); }

  bool begins_step() const {
    return message_.id.empty() || message_.id != state_.reply_id ||
           (message_.usage && message_.usage->total() > 0 &&
            state_.replies.is_id_reused(call_key(), *message_.usage, line_.time, stop_reason()));
  }

  /// Returns false if it has been billed before.
  bool mark_billed(Digest extra) {
    const auto known = std::ranges::lower_bound(state_.billed_extras, extra);
    if (known != state_.billed_extras.end() && *known == extra) return false;
    state_.billed_extras.insert(known, extra);
    return true;
  }

  void bill_searches() {
    for (const event::ToolReturned& returned : message_.results) {
      const Digest call = digest_of(returned.call_id);
      if (std::erase(state_.pending_searches, call) > 0 && line_.web_searches > 0 && mark_billed(call))
        out_.emit(event::WebSearched{std::exchange(line_.web_searches, 0)});
    }
  }

  /// Every line of a reply repeats the list of its advisor calls, so each is known by its position.
  void bill_advisors() {
    for (int position = 0; event::AdvisorConsulted& advisor : message_.advisors) {
      advisor.key = stable_hash(fmt::format("claude {} advisor {}", reply_id(), position++));
      if (message_.billing.modes.has(RateMode::UsOnly)) advisor.modes.add(RateMode::UsOnly);
      if (advisor.tokens.total() > 0 && mark_billed(advisor.key)) out_.emit(std::move(advisor));
    }
  }

  void sample(bool is_inline_subagent) {
    for (const event::ToolCalled& called : message_.calls) {
      if (called.name == "WebSearch") state_.pending_searches.push_back(digest_of(called.call_id));
    }
    if (!message_.usage || message_.model == "<synthetic>") return;
    state_.replies.take({.tokens = *message_.usage,
                         .model = message_.model,
                         .key = call_key(),
                         .hour_cache_writes = message_.hour_cache_writes,
                         .is_inline_subagent = is_inline_subagent,
                         .billing = message_.billing,
                         .last_prompt_tokens = message_.last_prompt_tokens},
                        out_, stop_reason());
    bill_advisors();
  }

  void start_turn() {
    end_local_command();
    state_.command = {};
    state_.reply_id.clear();
    state_.pending_searches.clear();
    state_.replies.note_turn();
    state_.outcome = TurnOutcome::Completed;
    out_.emit(event::TurnStarted{});
  }

  void emit_apparent_end(TurnOutcome outcome, std::string error = "") {
    state_.outcome = outcome;
    state_.is_model_at_work = false;
    const bool is_at_limit = outcome == TurnOutcome::Failed && is_usage_limit(line_.error, error);
    out_.emit(event::TurnEnded{outcome, std::move(error), /*is_certain=*/false, is_at_limit});
  }

  void note_model() {
    const auto window = line_.requested_model.ends_with("[1m]") ? std::optional(kLongWindow) : std::nullopt;
    if (message_.model.empty() || (message_.model == state_.model && window == state_.window)) return;
    state_.model = message_.model;
    state_.window = window;
    state_.compacts_at.reset();
    announce_model();
  }

  void announce_model() { out_.emit(event::ModelChanged{state_.model, state_.window, state_.compacts_at}); }

  Line& line_;
  Message& message_;
  ReadDepth depth_;
  ConversationState& state_;
  std::vector<Event>& events_;
  EventWriter out_;
};

}  // namespace

void translate_line(Line& line, const LogPosition& position, ReadDepth depth, ConversationState& state,
                    std::vector<Event>& events) {
  LineTranslator translator(line, depth, state, events);
  if (line.type == "user") translator.user(position);
  if (line.type == "assistant") translator.assistant();
  if (line.type == "attachment") translator.attachment();
  if (line.type == "system") translator.system();
  if (line.type == "api-request") translator.request();
  if (line.type == "call-started") events.push_back({line.time, event::ToolStarted{line.started_call_id}});
}

void translate_inline_subagent_line(Line& line, ReadDepth depth, ConversationState& state,
                                    std::vector<Event>& events) {
  LineTranslator(line, depth, state, events).inline_subagent();
}

}  // namespace wi::claude
