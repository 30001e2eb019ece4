#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "agents/common/json_fields.h"
#include "session/event.h"

namespace wi::dsh {

/// The range and size that a compaction or a pruning declares for what the very next record replaces.
struct DeclaredRemoval {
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

/// Holds what earlier lines say about how to read a record.
struct RecordContext {
  std::int64_t format_version = 0;
  bool is_seeded = false;
  std::optional<DeclaredRemoval> declared_removal;
};

/// Appends the events that `record` stands for, and leaves `context` ready for the next record. A record of
/// an unknown type counts only as activity, since DSH and its plugins add types without a new format version.
void translate(const LogRecord& record, RecordContext& context, std::vector<Event>& events);

}  // namespace wi::dsh
