#include <utility>

#include "agents/common/event_writer.h"
#include "agents/common/json_lines.h"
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

struct State {
  bool has_started = false;
  bool has_custom_title = false;
  bool is_replying = false;
  std::int64_t item_count = 0;
  std::string reply_id;
  std::string model;
  ReplyUsageCounter replies;

  void fields(auto visit) {
    visit(has_started);
    visit(has_custom_title);
    visit(is_replying);
    visit(item_count);
    visit(reply_id);
    visit(model);
    replies.fields(visit);
  }
};

MessageText body_of(const Line& line) {
  MessageText body{.attachments = line.attachments};
  for (const std::string& text : line.texts) body.add(text);
  return body;
}

/// A block that starts with a tag is the app's own text, except for the typed words that it may wrap.
void translate_user(const Line& line, EventWriter& out) {
  constexpr std::string_view kOpeningTag = "<user_query>";
  constexpr std::string_view kClosingTag = "</user_query>";
  MessageText typed{.attachments = line.attachments};
  MessageText injected;
  for (const std::string_view text : line.texts) {
    const std::size_t opening = text.find(kOpeningTag);
    const std::size_t closing = text.rfind(kClosingTag);
    if (!trim(text).starts_with('<')) {
      typed.add(text);
    } else if (closing != std::string_view::npos && opening < closing) {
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
  TranscriptDecoder(const Path& log, std::string cwd, State state)
      : id_(log.stem()),
        parent_id_(parent_id_from_path(log)),
        cwd_(std::move(cwd)),
        state_(std::move(state)) {}

  void decode(std::string_view text, std::uint64_t offset, std::vector<Event>& events) override {
    if (is_blank(text)) return;
    Line line;
    if (auto damage = lines_.read(text, offset, [&](fields::Object& row) { line = read_line(row); })) {
      events.push_back({.what = event::Damaged{std::move(*damage)}});
      return;
    }

    EventWriter out(events, line.time, state_.item_count);
    out.emit(event::Activity{});
    note_start(line, out);
    note_title(line, out);
    const bool is_message = line.type == "message";
    if (is_message && line.role == "user") {
      state_.is_replying = false;
      translate_user(line, out);
    } else if (line.type == "function_call_result") {
      state_.is_replying = false;
      out.result({line.call_id, body_of(line).text, line.attachments});
    } else if ((is_message && line.role == "assistant") || line.type == "reasoning" ||
               line.type == "function_call") {
      note_call(line, offset, out);
      translate_reply(std::move(line), out);
    }
  }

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

  static void translate_reply(Line line, EventWriter& out) {
    if (line.type == "reasoning") {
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
  JsonLineReader lines_;
};

class RowDecoder final : public Decoder {
 public:
  explicit RowDecoder(SessionRow row) : row_(std::move(row)) {}

  void decode(std::string_view /*line*/, std::uint64_t /*offset*/, std::vector<Event>& events) override {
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

std::unique_ptr<Decoder> create_decoder(const Path& transcript, std::string cwd, const std::string& saved) {
  return std::make_unique<TranscriptDecoder>(transcript, std::move(cwd), load_fields<State>(saved));
}

std::unique_ptr<Decoder> create_row_decoder(SessionRow row) {
  return std::make_unique<RowDecoder>(std::move(row));
}

}  // namespace wi::workbuddy
