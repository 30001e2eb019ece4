#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/common/json_fields.h"
#include "agents/dsh/content.h"
#include "session/event.h"

namespace wi::dsh {

/// Reads the small objects that several types of record share.

ModelCallId read_call(fields::Object& data);
Tokens read_usage(fields::Object usage);
std::optional<Tokens> usage_in_chunk(fields::Object chunk);
std::optional<Tokens> last_usage_in_stream(fields::Object& data);
TurnOutcome outcome_of(std::string_view kind);

/// One field of the message's `source`.
std::string from_source(fields::Object& message, std::string_view key);
/// "user" for what a person typed, or else what injected the message.
std::string author_of(fields::Object& message);
/// Nothing, unless the field is an array.
Content optional_blocks(fields::Object& data, std::string_view key);

/// What DSH's own tools mean by their arguments and their results.

/// Fills in the subject and the file access, from the name and the arguments.
void interpret(event::ToolCalled& called);

/// Fills in the exit code and whether a file was created, from the text.
void interpret(event::ToolReturned& returned);

/// A compaction's or a pruning's word on what the very next record replaces.
struct ShadowPrice {
  std::int64_t first_seq = 0;
  std::int64_t last_seq = 0;
  std::int64_t tokens = 0;
};

/// One numbered line of a log.
struct LogRecord {
  fields::Object& fields;
  std::string_view type;
  std::int64_t seq;
  Time time;
};

/// What earlier lines tell of how to read a record.
struct RecordContext {
  std::int64_t format_version = 0;
  bool is_seeded = false;
  std::optional<ShadowPrice> price;
};

/// Appends the events that `record` stands for, and leaves `context` ready for the next record. Types that
/// it does not know are only activity: DSH and its plugins add them without a new format version.
void translate(const LogRecord& record, RecordContext& context, std::vector<Event>& events);

}  // namespace wi::dsh
