#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

enum class CallPurpose : std::uint8_t {
  Prompted,        ///< The call belongs to an outline entry.
  Unprompted,      ///< The call is in a turn that no prompt began.
  Compaction,      ///< The call wrote a compaction's summary.
  InlineSubagent,  ///< A subagent that has no log of its own made the call, in another context.
};

/// Says what changed between one call's request and the next, besides added messages.
struct RequestChanges {
  bool model = false;
  bool system_prompt = false;
  bool tools = false;
  bool compaction = false;
  bool pruning = false;

  bool operator==(const RequestChanges&) const = default;
};

/// One billed attempt at a model call.
struct ModelCall {
  std::int64_t index = 0;
  Place place;
  Time time = 0;      ///< The time at which its usage was first reported.
  Time began_at = 0;  ///< The time at which its step began.
  std::string model;  ///< It is empty if the log does not name the model.
  Tokens tokens;
  CallPurpose purpose = CallPurpose::Prompted;
  RequestChanges changes;
  ModelCallKey key = 0;
  std::int64_t hour_cache_writes = 0;
  BillingFacts billing;
  /// The size of its last request's prompt. It is less than the prompt tokens if there were several requests.
  std::int64_t context_tokens = 0;
  bool is_advisor = false;  ///< True if the session's model consulted this one in the middle of a call.

  /// True if the call sent the session's conversation for the model to continue.
  bool is_in_conversation() const {
    return !is_advisor && (purpose == CallPurpose::Prompted || purpose == CallPurpose::Unprompted);
  }
};

/// Lists a session's model calls: those that `UsageMeter` sums, and those that wrote compaction summaries.
struct CallsFold {
  std::int64_t count = 0;
  std::int64_t inherited_count = 0;  ///< The first this many calls were copied from an ancestor.
  /// The latest call, for as long as a later sample can replace its usage.
  std::optional<ModelCall> open;
  ModelCallId open_id;
  bool open_call_output_may_grow = false;
  /// The calls just before `open`, for as long as their usage can rise.
  std::vector<ModelCall> raisable;
  std::optional<Time> step_began_at;
  std::string model;
  std::string last_called_model;
  std::optional<Digest> system_digest;
  std::optional<Digest> tools_digest;
  RequestChanges changes;  ///< The changes since the last call that had prompt tokens.
  /// The calls that have finished since `take_calls`. They are not part of the saved state.
  std::vector<ModelCall> finished;

  void apply(const Event& event, const Place& place, bool is_in_entry);
  /// Returns, in order, the calls that have finished since the last time and those that may yet change.
  std::vector<ModelCall> take_calls();
  /// Returns how many of the first calls will not change again.
  std::int64_t settled_count() const;

 private:
  void sample(const event::UsageSampled& sampled, ModelCall call);
  void track_system_prompt(const ContextItem& item);
  bool is_open(const ModelCallId& call) const;
  void close();
};

}  // namespace wi
