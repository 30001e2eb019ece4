#include "agents/dsh/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "agents/dsh/content.h"

namespace wi::dsh {
namespace {

using fields::count;
using fields::field;
using fields::Object;
using fields::optional_count;
using fields::optional_object;
using fields::optional_text;
using fields::text;

/// v3's breakdown measures whatever a replacement removes. Later releases do that for the system prompt
/// alone.
event::ContextReplaced::Basis basis_for(const ContextItem& replacement, std::int64_t format_version) {
  using Basis = event::ContextReplaced::Basis;
  return format_version == 3 || replacement.is_system_prompt ? Basis::Measured : Basis::Declared;
}

CallId read_call(Object& data) {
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

Outcome outcome_of(std::string_view kind) {
  if (kind == "error") return Outcome::Failed;
  if (kind == "aborted" || kind == "interrupted" || kind == "forked") return Outcome::Interrupted;
  if (kind == "max-tokens") return Outcome::OutputLimit;
  return kind == "blocked" ? Outcome::Blocked : Outcome::Completed;
}

/// One method for each type of record.
class Translation {
 public:
  Translation(const Record& record, RecordContext& context, std::vector<Event>& events)
      : record_(record), context_(context), price_(std::exchange(context.price, {})), events_(events) {}

  void emit(auto what) { events_.push_back({record_.time, std::move(what)}); }

  void turn_start(Object& data) { emit(event::TurnStarted{count(field(data, "turn"))}); }

  void turn_end(Object& data) {
    Object reason = field(data, "reason");
    event::TurnEnded ended{.outcome = outcome_of(text(field(reason, "kind")))};
    if (ended.outcome == Outcome::Failed) {
      std::optional<Object> error = optional_object(reason, "error");
      if (error) ended.error = optional_text(*error, "message").value_or("");
    }
    emit(std::move(ended));
  }

  void user_message(Object& message) {
    Content content = read_content(message, Role::User);
    std::optional<Object> source = optional_object(message, "source");
    const bool is_typed = source && optional_text(*source, "kind") == "user";
    std::string id = optional_text(message, "id").value_or("");
    if (place_in_context({record_.seq, content.tokens}) && is_typed) {
      emit(event::Prompt{std::move(id), std::move(content.text), content.attachments});
    }
  }

  void assistant_message(Object& data) {
    const CallId call = read_call(data);
    Object message = field(data, "message");
    Content content = read_content(message, Role::Assistant);
    const std::optional<Object> usage = optional_object(data, "usage");
    // The sample comes first, so that a reply counts as growth since its own call.
    sample(call, usage ? read_usage(*usage) : last_usage_in_stream(data));
    if (place_in_context({record_.seq, content.tokens})) emit(event::Reply{std::move(content.text)});
  }

  void assistant_chunk(Object& data) {
    const CallId call = read_call(data);
    sample(call, usage_in_chunk(field(data, "chunk")));
  }

  void assistant_attempt(Object& data) {
    const CallId call = read_call(data);
    sample(call, last_usage_in_stream(data));
  }

  template <Role kRole>
  void other_message(Object& data) {
    Object message = field(data, "message");
    place_in_context({record_.seq, read_content(message, kRole).tokens});
  }

  void system_message(Object& data) {
    Object message = field(data, "message");
    const std::int32_t tokens = system_prompt_tokens(message, context_.format_version);
    place_in_context({.id = record_.seq, .tokens = tokens, .is_system_prompt = true});
  }

  void tool_call(Object& /*data*/) { emit(event::ToolCalled{}); }

  void retry_started(Object& data) { emit(event::CallRetried{read_call(data)}); }

  void request_header(Object& data) {
    Object header = field(data, "header");
    emit(read_preamble(header));
  }

  void request_context(Object& data) {
    emit(event::ModelChanged{optional_text(data, "model"), optional_count(data, "contextWindow")});
  }

  void compaction_prune(Object& data) {
    Object range = field(data, "shadowedRange");
    context_.price = {count(field(range, "start")), count(field(range, "end")),
                      count(field(data, "shadowedTokenCount"))};
  }

  void compaction_summary(Object& data) {
    compaction_prune(data);
    emit(event::Compacted{});
  }

  void title(Object& data) { emit(event::TitleChanged{std::string(text(field(data, "title")))}); }

  void folder_change(Object& data) {
    if (std::optional<std::string> cwd = optional_text(data, "cwd"))
      emit(event::FolderChanged{std::move(*cwd)});
  }

  /// Every resume writes one of these too, but without the flag.
  void end_seed(Object& data) {
    if (context_.is_seeded && fields::is_true(data, "inherited")) emit(event::InheritanceEnded{});
  }

 private:
  void sample(CallId call, const std::optional<Tokens>& tokens) {
    if (tokens) emit(event::UsageSampled{call, *tokens});
  }

  /// Returns whether the message was appended, as only those are new to the conversation.
  bool place_in_context(const ContextItem& item) {
    std::optional<fields::Value> operation = fields::find(record_.fields, "surfaceOp");
    if (!operation) return false;
    if (operation->type() == simdjson::ondemand::json_type::string) {
      emit(event::ContextAppended{item});
      return true;
    }
    replace_in_context(item, operation->get_object());
    return false;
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

    if (price_ && price_->first_seq == replaced.first_id && price_->last_seq == replaced.last_id) {
      replaced.declared_tokens = price_->tokens;
    } else if (price_) {
      emit(event::Damaged{{"compaction-mismatch",
                           fmt::format("Event {} replaces other messages than its compaction names, so the "
                                       "context figures may be too high.",
                                       record_.seq)}});
    }
    emit(replaced);
  }

  const Record& record_;
  RecordContext& context_;
  std::optional<ShadowPrice> price_;
  std::vector<Event>& events_;
};

struct RecordType {
  std::string_view name;
  void (Translation::*read)(Object& data);
};

constexpr std::array kRecordTypes{
    RecordType{"assistant/chunk", &Translation::assistant_chunk},
    RecordType{"assistant/message", &Translation::assistant_message},
    RecordType{"assistant/attempt", &Translation::assistant_attempt},
    RecordType{"user/message", &Translation::user_message},
    RecordType{"system/message", &Translation::system_message},
    RecordType{"developer/message", &Translation::other_message<Role::Developer>},
    RecordType{"tool/result", &Translation::other_message<Role::Tool>},
    RecordType{"tool/call", &Translation::tool_call},
    RecordType{"turn/start", &Translation::turn_start},
    RecordType{"turn/end", &Translation::turn_end},
    RecordType{"llm/retry-started", &Translation::retry_started},
    RecordType{"request/header", &Translation::request_header},
    RecordType{"request/context", &Translation::request_context},
    RecordType{"compaction/summary", &Translation::compaction_summary},
    RecordType{"compaction/prune", &Translation::compaction_prune},
    RecordType{"session/title", &Translation::title},
    RecordType{"session/end-seed", &Translation::end_seed},
    RecordType{"working-directory/change", &Translation::folder_change},
};

}  // namespace

void translate(const Record& record, RecordContext& context, std::vector<Event>& events) {
  Translation translation(record, context, events);
  // DSH writes one of these when a session is merely looked at.
  if (record.type != "session/end-seed") translation.emit(event::Activity{});
  const auto* known = std::ranges::find(kRecordTypes, record.type, &RecordType::name);
  if (known == kRecordTypes.end()) return;
  Object data = field(record.fields, "data");
  (translation.*known->read)(data);
}

}  // namespace wi::dsh
