#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "agents/codex/agent.h"
#include "agents/codex/line.h"
#include "agents/common/json_lines.h"
#include "agents/common/saved_fields.h"
#include "agents/common/tool_arguments.h"
#include "base/hash.h"
#include "base/text/text.h"

namespace wi::codex {
namespace {

bool is_tool_call(const Line& line) {
  return line.kind == "function_call" || line.kind == "custom_tool_call";
}

/// True if the model wrote the line.
bool is_model_output(const Line& line) {
  return !line.is_event && (line.kind == "reasoning" || line.role == "assistant" || is_tool_call(line));
}

std::string subject_of(const Line& call) {
  const std::string& arguments = call.body.text;
  if (call.kind == "function_call") return read_tool_arguments(arguments).subject;
  constexpr std::string_view kFile = " File: ";
  const std::size_t file = call.name == "apply_patch" ? arguments.find(kFile) : std::string::npos;
  const std::size_t start = file == std::string::npos ? 0 : file + kFile.size();
  return arguments.substr(start, arguments.find('\n', start) - start);
}

/// Codex has no flag for a failed command, only a line before the command's own output.
std::optional<std::int64_t> exit_code_in(std::string_view output) {
  for (const std::string_view line : split(first_bytes(output, 300), '\n')) {
    if (line.starts_with("Output:")) break;
    for (const std::string_view marker : {"Process exited with code ", "Exit code: "}) {
      if (const std::optional<std::int64_t> code = exit_code_after(marker, line)) return code;
    }
  }
  return std::nullopt;
}

/// Old builds say what a patch did only in its output: "A path", "M path" or "D path".
void note_patched_files(const Line& output, EventWriter& out) {
  constexpr std::string_view kSuccess = "Success. Updated the following files:\n";
  const std::string_view text = output.body.text;
  const std::size_t start = first_bytes(text, 300).find(kSuccess);
  if (output.ordinal || start == std::string_view::npos) return;
  for (const std::string_view line : split(text.substr(start + kSuccess.size()), '\n')) {
    if (line.size() < 3 || line[1] != ' ') break;
    out.emit(event::FileTouched{output.id, std::string(line.substr(2)),
                                line[0] == 'A' ? FileAccess::Created : FileAccess::Changed});
  }
}

/// Prompts also appear as messages, but are taken from their `event_msg` lines. Injected text is told from a
/// prompt by its tags.
void translate_message(Line line, EventWriter& out) {
  const std::string_view text = trim(line.body.text);
  if (line.role == "assistant") {
    out.reply({std::move(line.body.text)});
  } else if (line.role != "user") {
    out.inject(line.role, std::move(line.body));
  } else if (text.starts_with("# AGENTS.md")) {
    out.inject("AGENTS.md", std::move(line.body));
  } else if (text.starts_with('<') && text.ends_with('>')) {
    const std::string tag(text.substr(1, text.find_first_of(" >") - 1));
    const bool is_codex_tag = tag.find('_') != std::string::npos || tag == "skill";
    if (is_codex_tag) out.inject(tag, std::move(line.body));
  }
}

/// The task's own text is encrypted, so its name is the best title that a subagent has.
void translate_task(Line line, EventWriter& out) {
  for (const std::string_view header : split(first_bytes(line.body.text, 300), '\n')) {
    if (header.starts_with("Task name: "))
      out.emit(event::TitleChanged{std::string(header.substr(header.find_last_of("/ ") + 1))});
  }
  out.prompt(std::move(line.id), std::move(line.body));
}

/// Emits what a `response_item` adds to the conversation, if anything.
void translate_response_item(Line line, EventWriter& out) {
  if (line.kind == "message") {
    translate_message(std::move(line), out);
  } else if (line.kind == "reasoning") {
    out.reply({.reasoning = std::move(line.body.text)});
  } else if (is_tool_call(line)) {
    std::string subject = subject_of(line);
    out.reply({});
    out.call({std::move(line.id), std::move(line.name), std::move(line.body.text), std::move(subject)});
  } else if (line.kind.ends_with("_call_output")) {
    note_patched_files(line, out);
    const std::optional<std::int64_t> exit_code =
        line.exit_code ? line.exit_code : exit_code_in(line.body.text);
    out.result({.call_id = std::move(line.id),
                .text = std::move(line.body.text),
                .attachments = line.body.attachments,
                .is_error = exit_code.has_value(),
                .exit_code = exit_code});
  } else if (line.kind == "agent_message" && line.body.text.starts_with("Message Type: NEW_TASK")) {
    translate_task(std::move(line), out);
  } else if (line.kind == "agent_message") {
    out.inject("agent-message", std::move(line.body));
  }
}

struct State {
  std::string thread_id;
  std::string turn_id;
  std::string tool_call_id;  ///< The id of the latest tool call.
  /// The exit code of the last command that failed in the latest tool call.
  std::optional<std::int64_t> exit_code;
  std::string model;
  std::optional<std::int64_t> window;
  std::int64_t item_count = 0;
  std::int64_t first_own_ordinal = 0;
  bool is_replaying_parent = false;
  bool is_in_step = false;
  bool has_usage_records = false;
  /// True if the first running total may be the parent's rather than that of a call.
  bool is_counter_inherited = false;
  std::optional<std::int64_t> running_total;
  ModelCallKey last_call = 0;
  std::vector<ModelCallKey> calls;  ///< The keys are sorted.

  void fields(auto visit) {
    visit(thread_id);
    visit(turn_id);
    visit(tool_call_id);
    visit(exit_code);
    visit(model);
    visit(window);
    visit(item_count);
    visit(first_own_ordinal);
    visit(is_replaying_parent);
    visit(is_in_step);
    visit(has_usage_records);
    visit(is_counter_inherited);
    visit(running_total);
    visit(last_call);
    visit(calls);
  }
};

ModelCallKey key_of(std::string_view id) {
  return stable_hash(fmt::format("codex {}", id));
}

/// Turns one line into events. It has one method for each kind of line.
class LineTranslator {
 public:
  LineTranslator(Line& line, State& state, std::vector<Event>& events)
      : line_(line), state_(state), out_(events, line.time, state.item_count) {}

  void run() {
    out_.emit(event::Activity{});
    const std::string kind = line_.kind;
    if (kind == "session_meta") meta();
    if (kind == "task_started") turn_start();
    if (kind == "task_complete")
      out_.emit(
          event::TurnEnded{line_.error.empty() ? TurnOutcome::Completed : TurnOutcome::Failed, line_.error});
    if (kind == "turn_aborted") out_.emit(event::TurnEnded{TurnOutcome::Interrupted});
    if (kind == "UserMessage" || kind == "user_message") prompt();
    if (kind == "token_usage_record") usage_record();
    if (kind == "token_count") token_count();
    if (kind == "compacted") compaction();
    if (line_.exit_code) state_.exit_code = line_.exit_code;
    note_model();
    for (event::FileTouched& touched : line_.files) {
      // In code mode, the line's own id is not that of any call that the model made.
      touched.call_id = state_.tool_call_id;
      out_.emit(std::move(touched));
    }
    const bool is_copied = is_inherited();
    if (!line_.is_event) response_item();
    if (is_copied) out_.emit(event::InheritanceEnded{});
  }

 private:
  bool is_inherited() const {
    return state_.is_replaying_parent || line_.ordinal.value_or(kMaxCount) < state_.first_own_ordinal;
  }

  /// Only the first `session_meta` is about this thread. A second is its parent's, and begins the copy of the
  /// parent's log.
  void meta() {
    SessionMeta& meta = line_.meta;
    if (!state_.thread_id.empty()) {
      state_.is_replaying_parent = state_.first_own_ordinal == 0 && meta.start.id != state_.thread_id;
      return;
    }
    state_.thread_id = meta.start.id;
    state_.first_own_ordinal = meta.first_own_ordinal.value_or(0);
    state_.is_counter_inherited = meta.start.parent_id.has_value();
    out_.emit(std::move(meta.start));
    const auto system_tokens =
        meta.instructions.empty()
            ? std::nullopt
            : std::optional<std::int64_t>(tokens_in(meta.instructions) + kOverheadTokens);
    out_.emit(event::PreambleChanged{.system_tokens = system_tokens, .tools_tokens = std::nullopt});
  }

  void turn_start() {
    // Both ids are UUIDv7, which sort by time, so a later id marks one of this thread's own turns.
    if (line_.id > state_.thread_id) state_.is_replaying_parent = false;
    state_.turn_id = line_.id;
    state_.is_in_step = state_.has_usage_records = false;
    out_.emit(event::TurnStarted{});
  }

  /// Old builds give a prompt no id, so its time serves as one.
  void prompt() {
    state_.is_in_step = false;
    out_.prompt(line_.id.empty() ? fmt::to_string(line_.time.value_or(0)) : line_.id, std::move(line_.body));
  }

  void response_item() {
    if (is_model_output(line_) && !std::exchange(state_.is_in_step, true)) out_.emit(event::StepStarted{});
    if (line_.kind.ends_with("_call")) {
      state_.tool_call_id = line_.id;
      state_.exit_code.reset();
    }
    // In code mode, the output does not give the exit code.
    if (line_.kind == "custom_tool_call_output" && line_.id == state_.tool_call_id)
      line_.exit_code = state_.exit_code;
    translate_response_item(std::move(line_), out_);
  }

  void usage_record() {
    state_.has_usage_records = true;
    if (line_.usage)
      sample(key_of(line_.id.empty() ? fmt::format("{} {}", state_.turn_id, state_.calls.size()) : line_.id));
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

  void sample(ModelCallKey key) {
    state_.is_in_step = false;
    const auto known = std::ranges::lower_bound(state_.calls, key);
    if (known != state_.calls.end() && *known == key) return;
    state_.calls.insert(known, key);
    state_.last_call = key;
    const auto model = unless_empty(line_.model);
    out_.emit(event::UsageSampled{{.step = std::ssize(state_.calls)}, *line_.usage, model, key});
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
  State& state_;
  EventWriter out_;
};

class CodexDecoder final : public Decoder {
 public:
  explicit CodexDecoder(State state) : state_(std::move(state)) {}

  void decode(std::string_view text, std::uint64_t offset, std::vector<Event>& events) override {
    if (is_blank(text)) return;
    Line line;
    if (auto damage = lines_.read(text, offset, [&](fields::Object& row) { line = read_line(row); })) {
      events.push_back({.what = event::Damaged{std::move(*damage)}});
    } else {
      LineTranslator(line, state_, events).run();
    }
  }

  std::string save() const override { return save_fields(state_); }

 private:
  State state_;
  JsonLineReader lines_;
};

}  // namespace

std::unique_ptr<Decoder> create_decoder(const std::string& saved) {
  return std::make_unique<CodexDecoder>(load_fields<State>(saved));
}

}  // namespace wi::codex
