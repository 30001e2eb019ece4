#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/common/json_fields.h"
#include "agents/dsh/prompts.h"
#include "agents/dsh/tools.h"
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
  std::string model;
  std::optional<std::int64_t> context_window;
  std::int64_t reserved_output_tokens = 0;
  PromptFinder prompts;
  /// The calls of this turn that await a result, except those of `ToolKind::Other`.
  std::vector<OpenCall> open_calls;

  void fields(auto visit) {
    visit(format_version);
    visit(is_seeded);
    visit(declared_removal);
    visit(model);
    visit(context_window);
    visit(reserved_output_tokens);
    prompts.fields(visit);
    std::size_t call_count = open_calls.size();
    visit(call_count);
    open_calls.resize(call_count);
    for (OpenCall& call : open_calls) call.fields(visit);
  }
};

/// Appends the events that `record` stands for, and leaves `context` ready for the next record. An unknown
/// type is no error, since DSH and its plugins add types without a new format version.
void translate(const LogRecord& record, RecordContext& context, std::vector<Event>& events);

}  // namespace wi::dsh
