#include "agents/claude/decoder.h"

#include <algorithm>
#include <array>
#include <utility>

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

/// Text in a `user` line that no person typed as a prompt.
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

/// Without the standing words that come before and after it.
std::string_view summary_within(std::string_view message) {
  constexpr std::string_view kOpeningLabel = "\nSummary:";
  if (const std::size_t label = message.find(kOpeningLabel); label != std::string_view::npos)
    message.remove_prefix(label + kOpeningLabel.size());
  return trim(message.substr(0, message.find("\nIf you need specific details from before compaction")));
}

class Translation {
 public:
  Translation(Line& line, ReadDepth depth, Conversation& conversation, std::vector<Event>& events)
      : line_(line),
        message_(line.message),
        depth_(depth),
        state_(conversation),
        out_(events, line.time, conversation.item_count) {}

  void user() {
    if (!message_.results.empty()) {
      results();
    } else if (line_.is_summary) {
      out_.emit(event::Compacted{std::string(summary_within(message_.said.text))});
      out_.inject(std::string(kSummarySource), std::move(message_.said));
    } else if (message_.said.text.starts_with("[Request interrupted")) {
      out_.emit(event::TurnEnded{TurnOutcome::Interrupted});
    } else if (!inject_if_not_typed()) {
      start_turn();
      out_.prompt(std::move(line_.uuid), std::move(message_.said));
    }
  }

  void assistant() {
    if (message_.model == "<synthetic>") {  // the CLI's own words, with a usage of zeros
      if (line_.is_api_error) seem_to_end(TurnOutcome::Failed, std::move(message_.said.text));
      return;
    }
    note_model();
    if (message_.id.empty() || message_.id != state_.reply_id) out_.emit(event::StepStarted{});
    sample(/*is_aside=*/false);

    // Old builds never give a reason for stopping, and new ones give it on every line of the reply.
    const bool is_last_word =
        !message_.said.text.empty() && message_.calls.empty() && message_.stop_reason != "tool_use";
    state_.outcome = TurnOutcome::Completed;
    out_.reply({std::move(message_.said.text), std::move(message_.reasoning)});
    if (depth_ == ReadDepth::Skim) message_.calls.clear();
    for (event::ToolCalled& called : message_.calls) out_.call(with_subject(std::move(called)));
    if (is_last_word)
      seem_to_end(message_.stop_reason == "max_tokens" ? TurnOutcome::OutputLimit : TurnOutcome::Completed);
  }

  void attachment() {
    // What is typed while a tool runs gets no `user` line.
    if (line_.is_queued_prompt && is_from_a_person()) {
      out_.prompt(std::move(line_.uuid), std::move(message_.said));
    } else {
      out_.inject(line_.subtype, std::move(message_.said));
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

  void sample(bool is_aside) {
    if (!message_.id.empty()) state_.reply_id = message_.id;
    if (!message_.usage || message_.model == "<synthetic>") return;
    const ModelCallKey key = stable_hash("claude " + (message_.id.empty() ? line_.uuid : message_.id));
    state_.replies.take({.tokens = *message_.usage,
                         .model = message_.model,
                         .key = key,
                         .hour_cache_writes = message_.hour_cache_writes,
                         .is_aside = is_aside},
                        out_);
  }

 private:
  bool is_from_a_person() const { return line_.origin.empty() || line_.origin == "human"; }

  bool inject_if_not_typed() {
    const std::string_view text = trim(message_.said.text);
    const auto* known =
        std::ranges::find_if(kInjections, [&](auto each) { return text.starts_with(each.start); });
    const bool is_known = known != kInjections.end();
    // A subagent's task is its prompt, whoever it is from.
    if (!is_known && !line_.is_meta && (is_from_a_person() || line_.is_sidechain)) return false;

    note_clear();
    if (!line_.is_meta && (!is_known || known->begins_turn)) start_turn();
    const std::string other_source = is_from_a_person() ? "reminder" : line_.origin;
    out_.inject(is_known ? known->source : other_source, std::move(message_.said));
    return true;
  }

  void results() {
    for (event::ToolReturned& returned : message_.results) {
      if (returned.is_error) returned.exit_code = exit_code_after("Exit code ", returned.text);
      returned.has_created_file = returned.text.starts_with("File created successfully");
      out_.result(std::move(returned));
    }
    out_.inject("reminder", std::move(message_.said));
  }

  void start_turn() {
    state_.outcome = TurnOutcome::Completed;
    out_.emit(event::TurnStarted{});
  }

  void seem_to_end(TurnOutcome outcome, std::string error = "") {
    state_.outcome = outcome;
    out_.emit(event::TurnEnded{outcome, std::move(error), /*is_certain=*/false});
  }

  void note_clear() {
    if (trim(message_.said.text).starts_with("<command-name>/clear</command-name>"))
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
  Conversation& state_;
  EventWriter out_;
};

enum class Start : std::uint8_t { Unsaid, Provisional, MessageText };

/// How far the lines that a fork copied have been seen to go.
enum class Copy : std::uint8_t { Possible, Marked, Unmarked, Over };

struct State {
  Conversation conversation;
  Start start = Start::Unsaid;
  Copy copy = Copy::Possible;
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

std::optional<std::string_view> after(std::string_view marker, std::string_view text) {
  const std::size_t found = find_fast(text, marker);
  return found == std::string_view::npos ? std::nullopt : std::optional(text.substr(found + marker.size()));
}

/// Four fifths of a log are tool results. Quotes within strings are escaped, so these markers can only be
/// the line's own keys, and its time can be had without parsing it.
std::optional<Time> time_of_tool_result(std::string_view line) {
  const std::string_view start = line.substr(0, 1024);
  const std::optional<std::string_view> blocks = after(R"("message":{"role":"user","content":[{)", start);
  const bool is_result =
      blocks && (blocks->starts_with(R"("tool_use_id":)") || blocks->starts_with(R"("type":"tool_result")"));
  if (!is_result || !line.ends_with('}') || start.starts_with(R"({"type":"api-request)")) return std::nullopt;
  const std::optional<std::string_view> time = after(R"("timestamp":")", line);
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
        owner_(is_subagent_ ? owner_by_place(log) : ""),
        depth_(depth),
        state_(std::move(state)) {}

  void decode(std::string_view text, std::uint64_t offset, std::vector<Event>& events) override {
    if (is_blank(text)) return;
    const bool may_skim =
        depth_ == ReadDepth::Skim && state_.start == Start::MessageText && state_.copy == Copy::Over;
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
    note_bookkeeping(line, events);
    const bool is_copied = follow_copy(line);
    const bool is_aside = line.is_sidechain && !is_subagent_;
    translate(std::move(line), is_aside, depth_, state_.conversation, events);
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
    if (line.cwd.empty() || state_.start == Start::MessageText ||
        (state_.start == Start::Provisional && !is_reply))
      return;
    if (state_.start == Start::Unsaid) {
      events.push_back(
          {.what = event::PreambleChanged{.system_tokens = std::nullopt, .tools_tokens = std::nullopt}});
    }

    // In an old build's subagent, only the replies name the right session.
    const bool is_provisional = is_subagent_ && owner_.empty() && !is_reply;
    std::string parent = !owner_.empty() ? owner_ : line.forked_from;
    if (parent.empty() && (is_subagent_ || is_before_first_line(line)) && line.session_id != id_)
      parent = line.session_id;
    events.push_back({.what = event::SessionStarted{id_, line.cwd, state_.first_time, unless_empty(parent),
                                                    is_subagent_, is_provisional}});
    state_.start = is_provisional ? Start::Provisional : Start::MessageText;
  }

  void note_bookkeeping(Line& line, std::vector<Event>& events) {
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

  /// Returns whether the line is a copy. `/branch` marks its copies. `--fork-session` does not, but writes a
  /// fresh line before them, so they are older than the log's first.
  bool follow_copy(const Line& line) {
    Copy& copy = state_.copy;
    if (!line.forked_from.empty()) {
      copy = Copy::Marked;
      return true;
    }
    if (copy == Copy::Over || (line.type != "assistant" && line.type != "user")) return false;
    // Commands' lines are a little out of order too, so only a reply can show that there is a copy.
    const bool can_tell = line.type == "assistant" || copy != Copy::Possible;
    if (can_tell) copy = is_before_first_line(line) ? Copy::Unmarked : Copy::Over;
    state_.has_ancestors_tally |= copy == Copy::Unmarked;
    return copy == Copy::Unmarked;
  }

  std::string id_;
  bool is_subagent_;
  std::string owner_;  // empty for an old build's subagent, which lies beside the sessions
  ReadDepth depth_;
  State state_;
  JsonLineReader lines_;
};

}  // namespace

void translate(Line line, bool is_aside, ReadDepth depth, Conversation& conversation,
               std::vector<Event>& events) {
  Translation translation(line, depth, conversation, events);
  if (is_aside) {
    if (line.type == "assistant") translation.sample(/*is_aside=*/true);
    return;
  }
  if (line.type == "user") translation.user();
  if (line.type == "assistant") translation.assistant();
  if (line.type == "attachment") translation.attachment();
  if (line.type == "system") translation.system();
}

std::unique_ptr<Decoder> create_decoder(const Path& log, const std::string& saved, ReadDepth depth) {
  return std::make_unique<ClaudeDecoder>(log, load_fields<State>(saved), depth);
}

}  // namespace wi::claude
