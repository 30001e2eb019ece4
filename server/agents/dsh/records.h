#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "agents/json_fields.h"
#include "session/event.h"

namespace wi::dsh {

/// A compaction's or a pruning's word on what the very next record replaces.
struct ShadowPrice {
  std::int64_t first_seq = 0;
  std::int64_t last_seq = 0;
  std::int64_t tokens = 0;
};

/// One numbered line of a log.
struct Record {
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
void translate(const Record& record, RecordContext& context, std::vector<Event>& events);

}  // namespace wi::dsh
