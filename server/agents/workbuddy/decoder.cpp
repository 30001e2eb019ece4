#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "agents/common/event_writer.h"
#include "agents/common/json_lines.h"
#include "agents/common/line_tree.h"
#include "agents/common/project_folders.h"
#include "agents/common/saved_fields.h"
#include "agents/common/tool_arguments.h"
#include "agents/workbuddy/agent.h"
#include "agents/workbuddy/app_database.h"
#include "agents/workbuddy/line.h"
#include "base/hash.h"
#include "base/text/text.h"

namespace wi::workbuddy {
namespace {

/// The other types of line that WorkBuddy is known to write. Only their titles, if any, are used.
constexpr auto kOtherLineTypes = std::to_array<std::string_view>(
    {"ai-title", "credit-usage", "custom-title", "file-history-snapshot", "goal-progress", "goal-result",
     "message", "resend-fork-notice", "session-meta", "summary", "topic"});

struct State {
  bool has_started = false;
  bool has_custom_title = false;
  bool is_replying = false;
  /// True if the model has just written a summary, which a message of the user's may now repeat.
  bool has_summarised = false;
  std::int64_t item_count = 0;
  std::string reply_id;
  std::string model;
  ReplyUsageCounter replies;
  RecentLines recent_lines;

  void fields(auto visit) {
    visit(has_started);
    visit(has_custom_title);
    visit(is_replying);
    visit(has_summarised);
    visit(item_count);
    visit(reply_id);
    visit(model);
    replies.fields(visit);
    recent_lines.fields(visit);
  }
};

MessageText body_of(const Line& line) {
  MessageText body{.attachments = line.attachments};
  for (const std::string& text : line.texts) body.add(text);
  return body;
}

bool starts_with_tag(std::string_view text, std::string_view name) {
  return trim(text).starts_with(fmt::format("<{}", name));
}

/// Returns what is inside the tags with which the app wraps a summary, or nothing if `text` is not one.
std::optional<std::string_view> summary_in(std::string_view text) {
  for (const std::string_view tag : {"cb_summary", "conversation_history_summary"}) {
    if (!starts_with_tag(text, tag)) continue;
    text.remove_prefix(text.find('>') + 1);
    return trim(text.substr(0, text.rfind(fmt::format("</{}>", tag))));
  }
  return std::nullopt;
}

/// The result of `AskUserQuestion` has a line " · QUESTION → ANSWER" for each question. An answer can go on
/// over further lines.
std::string answers_in(std::string_view result) {
  constexpr std::string_view kArrow = " → ";
  MessageText answers;
  for (const std::string_view line : lines_of(result)) {
    if (const std::size_t arrow = line.find(kArrow); arrow != std::string_view::npos) {
      answers.add(trim(line.substr(arrow + kArrow.size())));
    } else if (!answers.text.empty()) {
      answers.add(line);
    }
  }
  return answers.text;
}

void translate_result(const Line& line, EventWriter& out) {
  std::string text = body_of(line).text;
  std::string answers = line.tool == "AskUserQuestion" ? answers_in(text) : "";
  out.result({.call_id = line.call_id,
              .text = std::move(text),
              .attachments = line.attachments,
              .is_error = line.has_failed});
  if (!answers.empty()) out.emit(event::Answered{line.call_id, std::move(answers)});
}

/// A block that starts with a tag is the app's own text, except for the typed words that it may wrap.
void translate_prompt(const Line& line, EventWriter& out) {
  constexpr std::string_view kOpeningTag = "<user_query>";
  constexpr std::string_view kClosingTag = "</user_query>";
  MessageText typed{.attachments = line.attachments};
  MessageText injected;
  for (const std::string_view text : line.texts) {
    const std::size_t opening = text.find(kOpeningTag);
    const std::size_t closing = text.rfind(kClosingTag);
    // Another agent's message can quote the words that a person typed.
    const bool is_relayed =
        starts_with_tag(text, "teammate-message") || starts_with_tag(text, "task-notification");
    if (!trim(text).starts_with('<')) {
      typed.add(text);
    } else if (closing != std::string_view::npos && opening < closing && !is_relayed) {
      typed.add(trim(text.substr(0, closing).substr(opening + kOpeningTag.size())));
      injected.add(trim(text.substr(0, opening)));
      injected.add(trim(text.substr(closing + kClosingTag.size())));
    } else {
      injected.add(text);
    }
  }
  if (!typed.text.empty() || typed.attachments > 0) {
    out.emit(event::TurnStarted{});
    out.prompt(line.id, std::move(typed));
  }
  out.inject("context", std::move(injected));
}

class TranscriptDecoder final : public Decoder {
 public:
  TranscriptDecoder(const Path& log, std::string cwd, State state, ReadDepth depth)
      : id_(id_from_path(log)),
        parent_id_(parent_id_from_path(log)),
        cwd_(std::move(cwd)),
        state_(std::move(state)),
        rewinds_(state_.recent_lines, depth) {}

  void decode(std::string_view text, const LogPosition& position, std::vector<Event>& events) override {
    if (is_blank(text)) return;
    Line line;
    if (auto damage =
            lines_.read(text, position.offset, [&](fields::Object& row) { line = read_line(row); })) {
      events.push_back({.what = event::Damaged{std::move(*damage)}});
      return;
    }

    EventWriter out(events, line.time, state_.item_count);
    out.emit(event::Activity{});
    note_start(line, out);
    note_title(line, out);
    const bool is_message = line.type == "message";
    const bool is_from_user = is_message && line.role == "user";
    rewinds_.add_line({line.id, line.parent_id, /*may_branch=*/is_from_user}, position);
    if (is_from_user) {
      state_.is_replying = false;
      const std::size_t first_new_event = events.size();
      translate_user(line, out);
      rewinds_.read_events(events, first_new_event, position);
    } else if (line.type == "function_call_result") {
      state_.is_replying = false;
      state_.replies.note_tool_result();
      translate_result(line, out);
    } else if ((is_message && line.role == "assistant") || line.type == "reasoning" ||
               line.type == "function_call") {
      note_call(line, position.offset, out);
      translate_reply(std::move(line), out);
    } else if (std::ranges::find(kOtherLineTypes, line.type) == kOtherLineTypes.end()) {
      out.emit(event::UnknownLine{line.type});
    }
  }

  UndoneLines undone_lines() const override { return rewinds_.undone_lines(); }
  std::string save() const override { return save_fields(state_); }

 private:
  void note_start(const Line& line, EventWriter& out) {
    if (state_.has_started) return;
    const std::string& cwd = line.cwd.empty() ? cwd_ : line.cwd;
    state_.has_started = !cwd.empty() || line.type == "message";
    out.emit(event::PreambleChanged{.system_tokens = std::nullopt, .tools_tokens = std::nullopt});
    out.emit(event::SessionStarted{id_, unless_empty(cwd), line.time, unless_empty(parent_id_),
                                   !parent_id_.empty(), !state_.has_started});
  }

  void note_title(const Line& line, EventWriter& out) {
    const bool is_custom = line.type == "custom-title";
    if (trim(line.title).empty() || (state_.has_custom_title && !is_custom)) return;
    state_.has_custom_title = is_custom;
    out.emit(event::TitleChanged{line.title});
  }

  void note_call(const Line& line, std::uint64_t offset, EventWriter& out) {
    if (!line.model.empty() && std::exchange(state_.model, line.model) != line.model)
      out.emit(event::ModelChanged{line.model});
    const bool was_replying = std::exchange(state_.is_replying, true);
    const bool is_new = line.reply_id.empty()
                            ? !was_replying
                            : std::exchange(state_.reply_id, line.reply_id) != line.reply_id;
    if (is_new) out.emit(event::StepStarted{});
    if (!line.usage) return;

    // Only the provider's id is known to be unique beyond its session.
    const std::string name = line.reply_id.empty() ? id_ + ' ' + std::to_string(offset) : line.reply_id;
    state_.replies.take(
        {.tokens = *line.usage, .model = unless_empty(line.model), .key = stable_hash("workbuddy " + name)},
        out);
  }

  /// A summary is recognised first, since it can quote earlier prompts with their tags.
  void translate_user(const Line& line, EventWriter& out) {
    MessageText body = body_of(line);
    const std::optional<std::string_view> summary = summary_in(body.text);
    if (summary || line.is_summary) {
      out.emit(event::ContextCleared{});
      if (!std::exchange(state_.has_summarised, false))
        out.emit(event::Compacted{std::string(summary.value_or(body.text))});
      out.inject(std::string(kSummarySource), std::move(body));
    } else if (line.is_internal) {
      out.inject("context", std::move(body));
    } else {
      state_.has_summarised = false;
      state_.reply_id.clear();
      state_.replies.note_turn();
      translate_prompt(line, out);
    }
  }

  /// The summary is billed as a reply, but it answers nothing that the person asked.
  void translate_summarising(const Line& line, EventWriter& out) {
    if (line.type != "message" || line.has_failed) return;
    const std::string text = body_of(line).text;
    out.emit(event::ContextCleared{});
    out.emit(event::Compacted{.summary = std::string(summary_in(text).value_or(text)),
                              .is_by_last_call = line.usage.has_value()});
    state_.has_summarised = true;
  }

  void translate_reply(Line line, EventWriter& out) {
    state_.has_summarised = false;
    if (line.is_summarising) {
      translate_summarising(line, out);
    } else if (line.type == "reasoning") {
      out.reply({.reasoning = body_of(line).text});
    } else if (line.type == "message") {
      out.reply({body_of(line).text});
      out.emit(event::TurnEnded{.is_certain = false});
    } else {
      out.reply({});
      out.call(with_subject({std::move(line.call_id), std::move(line.tool), std::move(line.arguments)}));
    }
  }

  std::string id_;
  std::string parent_id_;
  std::string cwd_;
  State state_;
  RewindTracker rewinds_;
  JsonLineReader lines_;
};

class RowDecoder final : public Decoder {
 public:
  explicit RowDecoder(SessionRow row) : row_(std::move(row)) {}

  void decode(std::string_view /*line*/, const LogPosition& /*position*/,
              std::vector<Event>& events) override {
    events.push_back({row_.created_at, event::SessionStarted{.id = row_.id,
                                                             .cwd = unless_empty(row_.cwd),
                                                             .created_at = row_.created_at,
                                                             .has_transcript = false}});
    events.push_back(
        {.what = event::PreambleChanged{.system_tokens = std::nullopt, .tools_tokens = std::nullopt}});
    events.push_back({row_.updated_at, event::ModelChanged{unless_empty(row_.model)}});
  }

  std::string save() const override { return ""; }

 private:
  SessionRow row_;
};

}  // namespace

std::unique_ptr<Decoder> create_decoder(const Path& transcript, std::string cwd, const std::string& saved,
                                        ReadDepth depth) {
  return std::make_unique<TranscriptDecoder>(transcript, std::move(cwd), load_fields<State>(saved), depth);
}

std::unique_ptr<Decoder> create_row_decoder(SessionRow row) {
  return std::make_unique<RowDecoder>(std::move(row));
}

}  // namespace wi::workbuddy
