#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "agents/codex/agent.h"
#include "agents/codex/line.h"
#include "agents/codex/tool_calls.h"
#include "agents/codex/turn_stack.h"
#include "agents/codex/user_text.h"
#include "agents/common/json_lines.h"
#include "agents/common/saved_fields.h"
#include "agents/common/usage_limits.h"
#include "base/hash.h"
#include "base/text/text.h"

namespace wi::codex {
namespace {

/// True if the model wrote the line.
bool is_model_output(const Line& line) {
  return !line.is_event && (line.kind == "reasoning" || line.role == "assistant" || is_tool_call(line));
}

enum class TurnState : std::uint8_t {
  Ended,
  Started,
  /// A prompt came with no `task_started`. That follows a goal, and early builds never write it.
  Prompted,
  AnsweredWithoutStart,
};

struct State {
  std::string thread_id;
  std::string version;
  std::optional<Time> created_at;
  std::string turn_id;
  TurnState turn = TurnState::Ended;
  bool has_prompt = false;
  /// It is forgotten at each typed prompt, so that a decoder that starts there knows as much.
  std::optional<Digest> objective;
  ToolCalls tools;
  std::string model;
  RateModes service_tier;
  std::optional<std::int64_t> window;
  std::int64_t item_count = 0;
  std::int64_t ordinal = -1;  ///< The number of the last line in the thread's live history.
  std::int64_t first_own_ordinal = 0;
  bool is_replaying_parent = false;
  bool is_in_step = false;
  bool has_usage_records = false;
  /// True if the first running total may be that of earlier history rather than that of a call.
  bool is_counter_inherited = false;
  std::optional<std::int64_t> running_total;
  ModelCallKey last_call = 0;
  std::vector<ModelCallKey> calls;  ///< The keys are sorted.
  std::int64_t call_count = 0;
  std::int64_t calls_in_earlier_files = 0;

  void fields(auto visit) {
    visit(thread_id);
    visit(version);
    visit(created_at);
    visit(turn_id);
    visit(turn);
    visit(has_prompt);
    visit(objective);
    tools.fields(visit);
    visit(model);
    visit(service_tier);
    visit(window);
    visit(item_count);
    visit(ordinal);
    visit(first_own_ordinal);
    visit(is_replaying_parent);
    visit(is_in_step);
    visit(has_usage_records);
    visit(is_counter_inherited);
    visit(running_total);
    visit(last_call);
    visit(calls);
    visit(call_count);
    visit(calls_in_earlier_files);
  }
};

ModelCallKey key_of(std::string_view id) {
  return stable_hash(fmt::format("codex {}", id));
}

/// Turns one line into events. It has one method for each kind of line.
class LineTranslator {
 public:
  /// `turns` is null unless the undone lines are wanted.
  LineTranslator(Line& line, const LogPosition& position, State& state, TurnStack* turns,
                 std::vector<Event>& events)
      : line_(line),
        position_(position),
        state_(state),
        turns_(turns),
        out_(events, line.is_bare && !line.time ? state.created_at : line.time, state.item_count) {}

  void run() {
    out_.emit(event::Activity{});
    const std::string kind = line_.kind;
    state_.ordinal =
        line_.ordinal.value_or(kind == "session_meta" ? line_.meta.kept_lines : state_.ordinal + 1);
    if (line_.unknown_kind) out_.emit(event::UnknownLine{*line_.unknown_kind, state_.version});
    if (kind == "session_meta") meta();
    if (kind == "task_started") task_started();
    if (kind == "task_complete") end_turn(line_.error.empty() ? TurnOutcome::Completed : TurnOutcome::Failed);
    // Older builds give the error a line of its own.
    if (kind == "error" && is_usage_limit(line_.error_code, line_.error)) end_turn(TurnOutcome::Failed);
    if (kind == "turn_aborted") end_turn(TurnOutcome::Interrupted);
    if (kind == "UserMessage" || kind == "user_message") typed_prompt();
    if (kind == "thread_goal_updated") goal();
    if (kind == "thread_rolled_back") rollback();
    if (kind == "token_usage_record") usage_record();
    if (kind == "token_count") token_count();
    if (kind == "thread_settings_applied") settings();
    if (kind == "compacted") compaction();
    if (!line_.limits.windows.empty()) out_.emit(event::LimitsReported{std::move(line_.limits)});
    note_model();
    const bool is_copied = is_inherited();
    if (is_model_output(line_) || kind == "WebSearch" || kind == "web_search_end") note_model_output();
    if (!line_.is_event) response_item();
    state_.tools.read(line_, out_);
    if (is_copied) out_.emit(event::InheritanceEnded{});
  }

 private:
  bool is_inherited() const {
    return state_.is_replaying_parent || line_.ordinal.value_or(kMaxCount) < state_.first_own_ordinal;
  }

  /// Only the first `session_meta` of a file is about this thread. A second is its parent's, and begins the
  /// copy of the parent's log.
  void meta() {
    SessionMeta& meta = line_.meta;
    if (!state_.thread_id.empty()) {
      if (position_.source > 0 && meta.start.id == state_.thread_id) return revert();
      state_.is_replaying_parent = state_.first_own_ordinal == 0 && meta.start.id != state_.thread_id;
      return;
    }
    state_.thread_id = meta.start.id;
    state_.version = meta.version;
    state_.created_at = meta.start.created_at;
    state_.first_own_ordinal = meta.first_own_ordinal.value_or(0);
    state_.is_counter_inherited = meta.start.parent_id || meta.kept_lines > 0;
    out_.emit(std::move(meta.start));
    if (meta.is_internal) out_.emit(event::MarkedInternal{});
    const auto system_tokens =
        meta.instructions.empty()
            ? std::nullopt
            : std::optional<std::int64_t>(tokens_in(meta.instructions) + kOverheadTokens);
    out_.emit(event::PreambleChanged{.system_tokens = system_tokens, .tools_tokens = std::nullopt});
  }

  /// The thread goes on in a new file, which says how much of the history so far it keeps.
  void revert() {
    state_.version = line_.meta.version;
    state_.calls_in_earlier_files = state_.call_count;
    state_.running_total.reset();
    state_.is_counter_inherited = true;
    if (turns_ != nullptr) turns_->revert_to(line_.meta.kept_lines, position_);
    note_rewind();
  }

  void rollback() {
    if (turns_ != nullptr) turns_->roll_back(line_.turns_rolled_back, position_);
    note_rewind();
  }

  void note_rewind() {
    state_.turn = TurnState::Ended;
    state_.is_in_step = false;
    state_.objective.reset();
    out_.emit(event::Rewound{});
  }

  void task_started() {
    // Both ids are UUIDv7, which sort by time, so a later id marks one of this thread's own turns.
    if (line_.id > state_.thread_id) state_.is_replaying_parent = false;
    state_.turn_id = line_.id;
    state_.has_usage_records = false;
    if (std::exchange(state_.turn, TurnState::Started) != TurnState::Prompted) begin_turn();
  }

  void begin_turn() {
    state_.is_in_step = false;
    state_.tools.begin_turn();
    if (turns_ != nullptr) turns_->begin_turn(position_, state_.ordinal);
    out_.emit(event::TurnStarted{});
  }

  void end_turn(TurnOutcome outcome) {
    state_.turn = TurnState::Ended;
    out_.emit(event::TurnEnded{.outcome = outcome,
                               .error = outcome == TurnOutcome::Failed ? line_.error : "",
                               .is_at_usage_limit = is_usage_limit(line_.error_code, line_.error)});
  }

  void prompt(MessageText body) {
    if (state_.turn != TurnState::Started) {
      begin_turn();
      state_.turn = TurnState::Prompted;
    }
    state_.is_in_step = false;
    state_.has_prompt = true;
    // Old builds give a prompt no id, so its time serves as one, or else its position.
    const std::string made_up_id = line_.time
                                       ? fmt::to_string(*line_.time)
                                       : fmt::format("{}.{}", position_.offset, position_.lines_before);
    out_.prompt(line_.id.empty() ? made_up_id : line_.id, std::move(body));
  }

  void note_message() {
    if (turns_ != nullptr) turns_->add_message(position_, state_.ordinal);
  }

  void typed_prompt() {
    std::string context = take_ide_context(line_.body.text);
    state_.objective.reset();
    prompt(std::move(line_.body));
    note_message();
    out_.inject("ide", {std::move(context)});
  }

  /// Codex logs a goal again as it makes progress, and when it is paused and resumed.
  void goal() {
    const Goal& goal = line_.goal;
    if (goal.objective.empty()) return;
    const std::optional<Digest> known = std::exchange(state_.objective, digest_of(goal.objective));
    const bool is_new = known ? known != state_.objective : !goal.has_progress || !state_.has_prompt;
    if (goal.is_set_by_person && is_new) prompt({"/goal " + goal.objective});
  }

  void note_model_output() {
    if (state_.turn == TurnState::Prompted) state_.turn = TurnState::AnsweredWithoutStart;
    if (turns_ != nullptr) turns_->add_model_output();
    if (!std::exchange(state_.is_in_step, true)) out_.emit(event::StepStarted{});
  }

  void response_item() {
    if (line_.kind == "message" && line_.role == "user") {
      user_message();
    } else if (line_.kind == "message" && line_.role == "assistant") {
      out_.reply({std::move(line_.body.text)});
      if (state_.turn == TurnState::AnsweredWithoutStart) out_.emit(event::TurnEnded{.is_certain = false});
    } else if (line_.kind == "message") {
      out_.inject(line_.role, std::move(line_.body));
    } else if (line_.kind == "reasoning") {
      out_.reply({.reasoning = std::move(line_.body.text)});
    } else if (line_.kind == "agent_message") {
      agent_message();
    } else if (line_.is_bare && line_.kind.ends_with("_output")) {
      state_.is_in_step = false;  // Such a log has no token counts to mark where a step ends.
    }
  }

  /// A prompt also appears as such a message, but is taken from its event wherever logs have events.
  void user_message() {
    const std::optional<std::string> injector = injector_of(line_.body.text);
    if (!injector && line_.is_bare) typed_prompt();
    if (!injector) return;
    if (const std::string_view folder = line_.is_bare ? folder_in(line_.body.text) : ""; !folder.empty())
      out_.emit(event::FolderChanged{std::string(folder)});
    // Some builds log no event for a goal.
    if (const std::string_view objective = state_.has_prompt ? "" : objective_in(line_.body.text);
        !objective.empty()) {
      state_.objective = digest_of(objective);
      prompt({fmt::format("/goal {}", objective)});
    }
    out_.inject(*injector, std::move(line_.body));
  }

  /// A task's own text is encrypted, so its name is the best title that a subagent has.
  void agent_message() {
    if (line_.body.text.starts_with("Message Type: NEW_TASK")) {
      for (const std::string_view header : split(first_bytes(line_.body.text, 300), '\n')) {
        if (header.starts_with("Task name: "))
          out_.emit(event::TitleChanged{std::string(header.substr(header.find_last_of("/ ") + 1))});
      }
      state_.objective.reset();
      prompt(std::move(line_.body));
    } else {
      out_.inject("agent-message", std::move(line_.body));
    }
    note_message();
  }

  /// The tier holds until the next settings, and settings without one clear it.
  void settings() {
    const std::string tier = ascii_lowercase(line_.service_tier);
    state_.service_tier = {};
    if (tier == "priority" || tier == "fast") state_.service_tier.add(RateMode::Priority);
    if (tier == "flex") state_.service_tier.add(RateMode::Flex);
  }

  void usage_record() {
    state_.has_usage_records = true;
    if (!line_.usage || line_.usage->total() == 0) return;
    const std::int64_t calls_in_file = state_.call_count - state_.calls_in_earlier_files;
    const ModelCallKey key =
        key_of(line_.id.empty() ? fmt::format("{} {}", state_.turn_id, calls_in_file) : line_.id);
    // Some relays give every response the same id.
    sample(key, /*is_known_to_be_new=*/key == state_.last_call && state_.is_in_step);
  }

  /// The same figures are written again and again, and only a new total means a new call.
  void token_count() {
    if (!line_.usage || !line_.running_total) return;
    if (line_.estimate > 0) out_.emit(event::ContextEstimated{*line_.estimate});
    const std::optional<std::int64_t> total_before = std::exchange(state_.running_total, line_.running_total);
    const bool is_new = total_before ? total_before != line_.running_total
                                     : state_.is_in_step || !state_.is_counter_inherited;
    // If a subagent's lines are numbered, its parent has usage records, and those are the ones to count.
    const bool is_recorded = state_.has_usage_records || (line_.ordinal && is_inherited());
    if (is_new && !is_recorded && line_.usage->prompt() > 0) {
      sample(key_of(fmt::format("{} {} {}", state_.turn_id, *line_.running_total, line_.usage->output)));
    } else if (is_new) {
      state_.is_in_step = false;
    }
  }

  void sample(ModelCallKey key, bool is_known_to_be_new = false) {
    state_.is_in_step = false;
    const auto known = std::ranges::lower_bound(state_.calls, key);
    if (known == state_.calls.end() || *known != key) {
      state_.calls.insert(known, key);
    } else if (!is_known_to_be_new) {
      return;
    }
    state_.last_call = key;
    out_.emit(event::UsageSampled{.call = {.step = ++state_.call_count},
                                  .tokens = *line_.usage,
                                  .model = unless_empty(line_.model),
                                  .key = key,
                                  .billing = {state_.service_tier}});
  }

  void compaction() {
    out_.emit(event::Compacted{.summary = line_.body.text,
                               .is_by_last_call = key_of(line_.id) == state_.last_call});
    out_.emit(event::ContextCleared{});
    out_.inject(std::string(kSummarySource), std::move(line_.body));
  }

  void note_model() {
    const bool has_new_model =
        line_.kind == "turn_context" && !line_.model.empty() && line_.model != state_.model;
    if (!has_new_model && (!line_.window || line_.window == state_.window)) return;
    if (has_new_model) state_.model = line_.model;
    if (line_.window) state_.window = line_.window;
    out_.emit(event::ModelChanged{unless_empty(state_.model), state_.window});
  }

  Line& line_;
  const LogPosition& position_;
  State& state_;
  TurnStack* turns_;
  EventWriter out_;
};

class CodexDecoder final : public Decoder {
 public:
  CodexDecoder(State state, ReadDepth depth) : state_(std::move(state)), depth_(depth) {}

  void decode(std::string_view text, const LogPosition& position, std::vector<Event>& events) override {
    if (is_blank(text)) return;
    Line line;
    if (auto damage =
            lines_.read(text, position.offset, [&](fields::Object& row) { line = read_line(row); })) {
      events.push_back({.what = event::Damaged{std::move(*damage)}});
    } else {
      LineTranslator(line, position, state_, depth_ == ReadDepth::Rewinds ? &turns_ : nullptr, events).run();
    }
  }

  UndoneLines undone_lines() const override { return turns_.undone_lines(); }
  std::string save() const override { return save_fields(state_); }

 private:
  State state_;
  ReadDepth depth_;
  TurnStack turns_;
  JsonLineReader lines_;
};

}  // namespace

std::unique_ptr<Decoder> create_decoder(const std::string& saved, ReadDepth depth) {
  return std::make_unique<CodexDecoder>(load_fields<State>(saved), depth);
}

}  // namespace wi::codex
