#include <algorithm>
#include <utility>

#include "agents/claude/agent.h"
#include "agents/claude/conversation.h"
#include "agents/claude/line.h"
#include "agents/claude/titles.h"
#include "agents/claude/user_text.h"
#include "agents/common/json_lines.h"
#include "agents/common/line_tree.h"
#include "agents/common/project_folders.h"
#include "agents/common/saved_fields.h"
#include "base/calendar.h"
#include "base/text/text.h"
#include "session/outline.h"

namespace wi::claude {
namespace {

/// Says whether `event::SessionStarted` has been emitted, and whether a later line may correct it.
enum class StartState : std::uint8_t { NotEmitted, Provisional, Final };

/// Tracks the lines that a fork copied: they may still come, they are being read (with or without a mark), or
/// they are over.
enum class ForkCopy : std::uint8_t { Possible, Marked, Unmarked, Over };

/// Claude Code starts subagents that do nothing, to fill the cache. Their prompt is "Warmup", or is not
/// logged.
enum class WarmUp : std::uint8_t { Possible, Unprompted, Decided };

struct State {
  ConversationState conversation;
  RecentLines recent_lines;
  TitleChooser titles;
  StartState start = StartState::NotEmitted;
  ForkCopy copy = ForkCopy::Possible;
  WarmUp warm_up = WarmUp::Possible;
  bool has_ancestors_tally = false;
  std::string version;
  std::optional<Time> first_time;
  std::optional<Time> latest_time;

  void fields(auto visit) {
    conversation.fields(visit);
    recent_lines.fields(visit);
    titles.fields(visit);
    visit(start);
    visit(copy);
    visit(warm_up);
    visit(has_ancestors_tally);
    visit(version);
    visit(first_time);
    visit(latest_time);
  }
};

std::optional<std::string_view> text_after(std::string_view marker, std::string_view text) {
  const std::size_t found = find_fast(text, marker);
  return found == std::string_view::npos ? std::nullopt : std::optional(text.substr(found + marker.size()));
}

struct SkimmedResult {
  std::string_view uuid;
  Time time = 0;
};

/// Reads a line without parsing it if it is a tool result, as four fifths of a log are, unless the person's
/// words may be in it. Quotes within strings are escaped, so the markers can only be keys.
std::optional<SkimmedResult> skim_tool_result(std::string_view line) {
  const std::string_view start = line.substr(0, 1024);
  const std::optional<std::string_view> blocks =
      text_after(R"("message":{"role":"user","content":[{)", start);
  const bool is_result =
      blocks && (blocks->starts_with(R"("tool_use_id":)") || blocks->starts_with(R"("type":"tool_result")"));
  if (!is_result || !line.ends_with('}') || start.starts_with(R"({"type":"api-request)")) return std::nullopt;

  std::string_view result = text_after(R"("content":)", *blocks).value_or("");
  if (result.starts_with('[')) result = text_after(R"("text":)", result).value_or("");
  if (result.starts_with('"') && may_hold_answer(result.substr(1))) return std::nullopt;

  const std::string_view from_uuid = text_after(R"("uuid":")", line).value_or("");
  const std::string_view from_time = text_after(R"("timestamp":")", from_uuid).value_or("");
  const std::optional<Time> time = parse_timestamp(from_time.substr(0, from_time.find('"')));
  if (!time) return std::nullopt;
  return SkimmedResult{from_uuid.substr(0, from_uuid.find('"')), *time};
}

LineLink link_of(const Line& line) {
  const bool is_typed_or_local = line.type == "user" && line.message.results.empty();
  const bool is_bookkeeping = line.type == "attachment"
                                  ? !line.is_queued_prompt
                                  : line.type == "system" && !line.compaction.is_partial;
  return {line.uuid, line.parent_uuid, is_typed_or_local || is_bookkeeping};
}

class ClaudeDecoder final : public Decoder {
 public:
  ClaudeDecoder(const Path& log, State state, ReadDepth depth)
      : id_(id_from_path(log)),
        is_subagent_(id_.starts_with("agent-")),
        parent_id_(is_subagent_ ? parent_id_from_path(log) : ""),
        depth_(depth),
        state_(std::move(state)),
        rewinds_(state_.recent_lines, depth) {}

  void decode(std::string_view text, const LogPosition& position, std::vector<Event>& events) override {
    if (is_blank(text)) return;
    const bool may_skim = depth_ != ReadDepth::Whole && state_.start == StartState::Final &&
                          state_.copy == ForkCopy::Over && state_.warm_up == WarmUp::Decided &&
                          state_.conversation.pending_searches.empty();
    if (const std::optional<SkimmedResult> result = may_skim ? skim_tool_result(text) : std::nullopt) {
      note_time(result->time, events);
      note_link({result->uuid}, position, events);
      state_.conversation.replies.note_tool_result();
      return;
    }

    Line line;
    if (auto damage =
            lines_.read(text, position.offset, [&](fields::Object& row) { line = read_line(row); })) {
      events.push_back({.what = event::Damaged{std::move(*damage)}});
      return;
    }
    note_time(line.time, events);
    note_start(line, events);
    note_kind(line, events);
    note_warm_up(line, events);
    note_preamble_and_tally(line, events);
    state_.titles.read(line, state_.recent_lines, events);
    const bool is_copied = track_fork_copy(line);
    if (line.is_sidechain && !is_subagent_) {
      note_link({line.uuid}, position, events);
      translate_inline_subagent_line(line, depth_, state_.conversation, events);
    } else {
      note_link(link_of(line), position, events);
      const std::size_t first_new_event = events.size();
      translate_line(line, position, depth_, state_.conversation, events);
      // Nobody can rewind a subagent.
      if (!is_subagent_) rewinds_.read_events(events, first_new_event, position);
      // A rewind through the SDK is logged at once, before any new prompt.
      if (line.type == "last-prompt" && line.is_rewind) rewinds_.rewind_to(line.leaf_uuid, position, events);
    }
    if (is_copied) events.push_back({.what = event::InheritanceEnded{}});
  }

  UndoneLines undone_lines() const override { return rewinds_.undone_lines(); }
  std::string save() const override { return save_fields(state_); }

 private:
  void note_link(const LineLink& link, const LogPosition& position, std::vector<Event>& events) {
    rewinds_.add_line(link, position);
    if (!link.id.empty()) state_.titles.note_line(link.id, events);
  }

  void note_kind(const Line& line, std::vector<Event>& events) {
    if (!line.version.empty()) state_.version = line.version;
    if (std::optional<std::string> kind = unknown_kind_of(line))
      events.push_back({.what = event::UnknownLine{std::move(*kind), state_.version}});
  }

  /// A subagent whose prompt is not logged counts as a warm-up until it calls a tool.
  void note_warm_up(const Line& line, std::vector<Event>& events) {
    WarmUp& warm_up = state_.warm_up;
    if (!is_subagent_) warm_up = WarmUp::Decided;
    if (warm_up == WarmUp::Decided || (line.type != "user" && line.type != "assistant")) return;
    const bool is_idle_reply = line.type == "assistant" && line.message.calls.empty() && parent_id_.empty();
    const bool is_warm_up =
        is_idle_reply || (warm_up == WarmUp::Possible && trim(line.message.body.text) == "Warmup");
    // Its first words are then the only name that it has.
    if (is_idle_reply && warm_up == WarmUp::Possible && !trim(line.message.body.text).empty())
      events.push_back({.what = event::TitleChanged{excerpt(line.message.body.text, kSummaryGraphemes)}});
    warm_up = is_idle_reply ? WarmUp::Unprompted : WarmUp::Decided;
    events.push_back({.what = event::MarkedInternal{is_warm_up}});
  }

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

  void note_preamble_and_tally(Line& line, std::vector<Event>& events) {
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
  RewindTracker rewinds_;
  JsonLineReader lines_;
};

}  // namespace

std::unique_ptr<Decoder> create_decoder(const Path& log, const std::string& saved, ReadDepth depth) {
  return std::make_unique<ClaudeDecoder>(log, load_fields<State>(saved), depth);
}

}  // namespace wi::claude
