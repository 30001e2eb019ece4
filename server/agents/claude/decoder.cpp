#include <algorithm>
#include <array>
#include <utility>

#include "agents/claude/agent.h"
#include "agents/claude/line.h"
#include "agents/common/event_writer.h"
#include "agents/common/json_lines.h"
#include "agents/common/project_folders.h"
#include "agents/common/saved_fields.h"
#include "agents/common/tool_arguments.h"
#include "base/calendar.h"
#include "base/hash.h"
#include "base/text/text.h"

namespace wi::claude {
namespace {

constexpr std::int64_t kLongWindow = 1000000;

/// Recognises text in a `user` line that no person typed as a prompt.
struct Injection {
  std::string_view start;
  const char* source;
  bool begins_turn;
};

constexpr std::array kInjections{
    Injection{"<command-", "command", true},
    Injection{"<local-command-", "command", false},
    Injection{"<bash-input>", "shell", true},
    Injection{"<bash-", "shell", false},
    Injection{"<task-notification>", "task-notification", true},
};

/// Returns a compaction's summary without the boilerplate before and after it.
std::string_view summary_within(std::string_view message) {
  constexpr std::string_view kHeading = "\nSummary:";
  if (const std::size_t heading = message.find(kHeading); heading != std::string_view::npos)
    message.remove_prefix(heading + kHeading.size());
  return trim(message.substr(0, message.find("\nIf you need specific details from before compaction")));
}

/// Holds what earlier lines say about how to read the conversation in a later one.
struct ConversationState {
  std::int64_t item_count = 0;
  std::string reply_id;  ///< A reply is spread over one line for each block, and all have this id.
  ReplyUsageCounter replies;
  std::string model;
  std::optional<std::int64_t> window;
  std::optional<std::int64_t> compacts_at;
  /// The outcome that the turn would have if it ended here.
  TurnOutcome outcome = TurnOutcome::Completed;

  void fields(auto visit) {
    visit(item_count);
    visit(reply_id);
    replies.fields(visit);
    visit(model);
    visit(window);
    visit(compacts_at);
    visit(outcome);
  }
};

/// Turns one line of the conversation into events. It has one method for each type of line.
class LineTranslator {
 public:
  LineTranslator(Line& line, ReadDepth depth, ConversationState& conversation, std::vector<Event>& events)
      : line_(line),
        message_(line.message),
        depth_(depth),
        state_(conversation),
        out_(events, line.time, conversation.item_count) {}

  void user() {
    if (!message_.results.empty()) {
      results();
    } else if (line_.is_summary) {
      out_.emit(event::Compacted{std::string(summary_within(message_.body.text))});
      out_.inject(std::string(kSummarySource), std::move(message_.body));
    } else if (message_.body.text.starts_with("[Request interrupted")) {
      out_.emit(event::TurnEnded{TurnOutcome::Interrupted});
    } else if (!inject_if_not_typed()) {
      start_turn();
      out_.prompt(std::move(line_.uuid), std::move(message_.body));
    }
  }

  void assistant() {
    // Claude Code wrote this message itself, with a usage of zeros.
    if (message_.model == "<synthetic>") {
      if (line_.is_api_error) emit_apparent_end(TurnOutcome::Failed, std::move(message_.body.text));
      return;
    }
    note_model();
    if (message_.id.empty() || message_.id != state_.reply_id) out_.emit(event::StepStarted{});
    sample(/*is_inline_subagent=*/false);

    // Old builds never give a reason for stopping, and new ones give it on every line of the reply.
    const bool seems_final =
        !message_.body.text.empty() && message_.calls.empty() && message_.stop_reason != "tool_use";
    state_.outcome = TurnOutcome::Completed;
    out_.reply({std::move(message_.body.text), std::move(message_.reasoning)});
    if (depth_ == ReadDepth::Skim) message_.calls.clear();
    for (event::ToolCalled& called : message_.calls) out_.call(with_subject(std::move(called)));
    if (seems_final)
      emit_apparent_end(message_.stop_reason == "max_tokens" ? TurnOutcome::OutputLimit
                                                             : TurnOutcome::Completed);
  }

  void attachment() {
    // A prompt that is typed while a tool runs is an attachment, and gets no `user` line.
    if (line_.is_queued_prompt && is_from_a_person()) {
      out_.prompt(std::move(line_.uuid), std::move(message_.body));
    } else {
      out_.inject(line_.subtype, std::move(message_.body));
    }
  }

  void system() {
    note_clear();
    if (line_.subtype == "turn_duration" && state_.outcome == TurnOutcome::Completed)
      out_.emit(event::TurnEnded{});
    if (line_.subtype != "compact_boundary") return;

    const auto [is_automatic, tokens_before, tokens_after] = line_.compaction;
    out_.emit(event::ContextCleared{});
    if (tokens_after) out_.emit(event::ContextEstimated{*tokens_after});
    if (!is_automatic || !tokens_before) return;
    state_.compacts_at = tokens_before;
    announce_model();
  }

  void sample(bool is_inline_subagent) {
    if (!message_.id.empty()) state_.reply_id = message_.id;
    if (!message_.usage || message_.model == "<synthetic>") return;
    const ModelCallKey key = stable_hash("claude " + (message_.id.empty() ? line_.uuid : message_.id));
    state_.replies.take({.tokens = *message_.usage,
                         .model = message_.model,
                         .key = key,
                         .hour_cache_writes = message_.hour_cache_writes,
                         .is_inline_subagent = is_inline_subagent},
                        out_);
  }

 private:
  bool is_from_a_person() const { return line_.origin.empty() || line_.origin == "human"; }

  bool inject_if_not_typed() {
    const std::string_view text = trim(message_.body.text);
    const auto* known =
        std::ranges::find_if(kInjections, [&](auto each) { return text.starts_with(each.start); });
    const bool is_known = known != kInjections.end();
    // A subagent's task is its prompt, whoever it is from.
    if (!is_known && !line_.is_meta && (is_from_a_person() || line_.is_sidechain)) return false;

    note_clear();
    if (!line_.is_meta && (!is_known || known->begins_turn)) start_turn();
    const std::string other_source = is_from_a_person() ? "reminder" : line_.origin;
    out_.inject(is_known ? known->source : other_source, std::move(message_.body));
    return true;
  }

  void results() {
    for (event::ToolReturned& returned : message_.results) {
      if (returned.is_error) returned.exit_code = exit_code_after("Exit code ", returned.text);
      returned.has_created_file = returned.text.starts_with("File created successfully");
      out_.result(std::move(returned));
    }
    out_.inject("reminder", std::move(message_.body));
  }

  void start_turn() {
    state_.outcome = TurnOutcome::Completed;
    out_.emit(event::TurnStarted{});
  }

  void emit_apparent_end(TurnOutcome outcome, std::string error = "") {
    state_.outcome = outcome;
    out_.emit(event::TurnEnded{outcome, std::move(error), /*is_certain=*/false});
  }

  void note_clear() {
    if (trim(message_.body.text).starts_with("<command-name>/clear</command-name>"))
      out_.emit(event::Cleared{});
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
  EventWriter out_;
};

/// Appends the events of a user, assistant, attachment or system line. If a subagent wrote the line into its
/// parent's log, only its usage counts.
void translate(Line line, bool is_inline_subagent, ReadDepth depth, ConversationState& conversation,
               std::vector<Event>& events) {
  LineTranslator translator(line, depth, conversation, events);
  if (is_inline_subagent) {
    if (line.type == "assistant") translator.sample(/*is_inline_subagent=*/true);
    return;
  }
  if (line.type == "user") translator.user();
  if (line.type == "assistant") translator.assistant();
  if (line.type == "attachment") translator.attachment();
  if (line.type == "system") translator.system();
}

/// Says whether `event::SessionStarted` has been emitted, and whether a later line may correct it.
enum class StartState : std::uint8_t { NotEmitted, Provisional, Final };

/// Tracks the lines that a fork copied: they may still come, they are being read (with or without a mark), or
/// they are over.
enum class ForkCopy : std::uint8_t { Possible, Marked, Unmarked, Over };

struct State {
  ConversationState conversation;
  StartState start = StartState::NotEmitted;
  ForkCopy copy = ForkCopy::Possible;
  bool has_ancestors_tally = false;
  int title_rank = 0;
  std::optional<Time> first_time;
  std::optional<Time> latest_time;

  void fields(auto visit) {
    conversation.fields(visit);
    visit(start);
    visit(copy);
    visit(has_ancestors_tally);
    visit(title_rank);
    visit(first_time);
    visit(latest_time);
  }
};

std::optional<std::string_view> text_after(std::string_view marker, std::string_view text) {
  const std::size_t found = find_fast(text, marker);
  return found == std::string_view::npos ? std::nullopt : std::optional(text.substr(found + marker.size()));
}

/// Returns the line's time, without parsing it, if it is a tool result, as four fifths of a log are. Quotes
/// within strings are escaped, so the markers can only be the line's own keys.
std::optional<Time> time_of_tool_result(std::string_view line) {
  const std::string_view start = line.substr(0, 1024);
  const std::optional<std::string_view> blocks =
      text_after(R"("message":{"role":"user","content":[{)", start);
  const bool is_result =
      blocks && (blocks->starts_with(R"("tool_use_id":)") || blocks->starts_with(R"("type":"tool_result")"));
  if (!is_result || !line.ends_with('}') || start.starts_with(R"({"type":"api-request)")) return std::nullopt;
  const std::optional<std::string_view> time = text_after(R"("timestamp":")", line);
  return time ? parse_timestamp(time->substr(0, time->find('"'))) : std::nullopt;
}

int rank_of_title(std::string_view type) {
  if (type == "custom-title") return 3;
  if (type == "ai-title") return 2;
  return type == "summary" ? 1 : 0;
}

class ClaudeDecoder final : public Decoder {
 public:
  ClaudeDecoder(const Path& log, State state, ReadDepth depth)
      : id_(log.stem()),
        is_subagent_(id_.starts_with("agent-")),
        parent_id_(is_subagent_ ? parent_id_from_path(log) : ""),
        depth_(depth),
        state_(std::move(state)) {}

  void decode(std::string_view text, std::uint64_t offset, std::vector<Event>& events) override {
    if (is_blank(text)) return;
    const bool may_skim =
        depth_ == ReadDepth::Skim && state_.start == StartState::Final && state_.copy == ForkCopy::Over;
    if (const std::optional<Time> time = may_skim ? time_of_tool_result(text) : std::nullopt) {
      note_time(time, events);
      return;
    }

    Line line;
    if (auto damage = lines_.read(text, offset, [&](fields::Object& row) { line = read_line(row); })) {
      events.push_back({.what = event::Damaged{std::move(*damage)}});
      return;
    }
    note_time(line.time, events);
    note_start(line, events);
    note_title_preamble_and_tally(line, events);
    const bool is_copied = track_fork_copy(line);
    const bool is_inline_subagent = line.is_sidechain && !is_subagent_;
    translate(std::move(line), is_inline_subagent, depth_, state_.conversation, events);
    if (is_copied) events.push_back({.what = event::InheritanceEnded{}});
  }

  std::string save() const override { return save_fields(state_); }

 private:
  void note_time(std::optional<Time> time, std::vector<Event>& events) {
    if (!time) return;
    if (!state_.first_time) state_.first_time = time;
    state_.latest_time = std::max(state_.latest_time, time);
    events.push_back({time, event::Activity{}});
  }

  void note_start(const Line& line, std::vector<Event>& events) {
    const bool is_reply = line.type == "assistant";
    if (line.cwd.empty() || state_.start == StartState::Final ||
        (state_.start == StartState::Provisional && !is_reply))
      return;
    if (state_.start == StartState::NotEmitted) {
      events.push_back(
          {.what = event::PreambleChanged{.system_tokens = std::nullopt, .tools_tokens = std::nullopt}});
    }

    // In an old build's subagent, only the replies name the right session.
    const bool is_provisional = is_subagent_ && parent_id_.empty() && !is_reply;
    std::string parent = !parent_id_.empty() ? parent_id_ : line.forked_from;
    if (parent.empty() && (is_subagent_ || is_before_first_line(line)) && line.session_id != id_)
      parent = line.session_id;
    events.push_back({.what = event::SessionStarted{id_, line.cwd, state_.first_time, unless_empty(parent),
                                                    is_subagent_, is_provisional}});
    state_.start = is_provisional ? StartState::Provisional : StartState::Final;
  }

  void note_title_preamble_and_tally(Line& line, std::vector<Event>& events) {
    if (const int rank = rank_of_title(line.type);
        rank > 0 && rank >= state_.title_rank && !line.title.empty()) {
      state_.title_rank = rank;
      events.push_back({.what = event::TitleChanged{line.title}});
    }
    if (line.preamble) events.push_back({.what = std::move(*line.preamble)});
    if (line.type != "cost-state") return;
    line.tally.includes_ancestors = state_.has_ancestors_tally;
    events.push_back({state_.latest_time, std::move(line.tally)});
  }

  bool is_before_first_line(const Line& line) const { return line.time && line.time < state_.first_time; }

  /// True if the line is a copy. `/branch` marks its copies. `--fork-session` does not, but it writes a fresh
  /// line before them, so they are older than the log's first line.
  bool track_fork_copy(const Line& line) {
    ForkCopy& copy = state_.copy;
    if (!line.forked_from.empty()) {
      copy = ForkCopy::Marked;
      return true;
    }
    if (copy == ForkCopy::Over || (line.type != "assistant" && line.type != "user")) return false;
    // Commands' lines are a little out of order too, so only a reply can show that there is a copy.
    const bool can_tell = line.type == "assistant" || copy != ForkCopy::Possible;
    if (can_tell) copy = is_before_first_line(line) ? ForkCopy::Unmarked : ForkCopy::Over;
    state_.has_ancestors_tally |= copy == ForkCopy::Unmarked;
    return copy == ForkCopy::Unmarked;
  }

  std::string id_;
  bool is_subagent_;
  // It is empty for an old build's subagent, whose log lies beside the sessions.
  std::string parent_id_;
  ReadDepth depth_;
  State state_;
  JsonLineReader lines_;
};

}  // namespace

std::unique_ptr<Decoder> create_decoder(const Path& log, const std::string& saved, ReadDepth depth) {
  return std::make_unique<ClaudeDecoder>(log, load_fields<State>(saved), depth);
}

}  // namespace wi::claude
