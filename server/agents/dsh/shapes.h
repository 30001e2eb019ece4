#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "agents/dsh/content.h"

/// Reads the small objects that several types of record share.
namespace wi::dsh {

CallId read_call(fields::Object& data);
Tokens read_usage(fields::Object usage);
std::optional<Tokens> usage_in_chunk(fields::Object chunk);
std::optional<Tokens> last_usage_in_stream(fields::Object& data);
Outcome outcome_of(std::string_view kind);

/// One field of the message's `source`.
std::string from_source(fields::Object& message, std::string_view key);
/// "user" for what a person typed, or else what injected the message.
std::string author_of(fields::Object& message);
/// Nothing, unless the field is an array.
Content optional_blocks(fields::Object& data, std::string_view key);

}  // namespace wi::dsh
