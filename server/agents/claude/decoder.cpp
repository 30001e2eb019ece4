#include "agents/claude/decoder.h"

#include <algorithm>
#include <utility>

#include "agents/claude/translation.h"
#include "agents/json_lines.h"
#include "agents/project_folders.h"
#include "agents/saved_fields.h"
#include "base/calendar.h"
#include "base/text.h"

namespace wi::claude {
namespace {

enum class Start : std::uint8_t { Unsaid, Provisional, Said };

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
  ClaudeDecoder(const Path& log, State state, Depth depth)
      : id_(log.stem()),
        is_subagent_(id_.starts_with("agent-")),
        owner_(is_subagent_ ? owner_by_place(log) : ""),
        depth_(depth),
        state_(std::move(state)) {}

  void decode(std::string_view text, std::uint64_t offset, std::vector<Event>& events) override {
    if (is_blank(text)) return;
    const bool may_skim = depth_ == Depth::Skim && state_.start == Start::Said && state_.copy == Copy::Over;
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
    if (line.cwd.empty() || state_.start == Start::Said || (state_.start == Start::Provisional && !is_reply))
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
    state_.start = is_provisional ? Start::Provisional : Start::Said;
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
  Depth depth_;
  State state_;
  JsonLineReader lines_;
};

}  // namespace

std::unique_ptr<Decoder> create_decoder(const Path& log, const std::string& saved, Depth depth) {
  return std::make_unique<ClaudeDecoder>(log, load_fields<State>(saved), depth);
}

}  // namespace wi::claude
