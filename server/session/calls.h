#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

enum class CallPurpose : std::uint8_t {
  Prompted,    ///< Part of an outline entry.
  Unprompted,  ///< In a turn that no prompt began.
  Compaction,  ///< Wrote a summary.
  Aside,       ///< Made in another context, by a subagent that has no log of its own.
};

/// What has changed between one call's request and the next one's, besides messages being added.
struct RequestChanges {
  bool model = false;
  bool system_prompt = false;
  bool tools = false;
  bool compaction = false;
  bool pruning = false;

  bool operator==(const RequestChanges&) const = default;
};

/// One billed try at a model call.
struct ModelCall {
  std::int64_t index = 0;
  Place place;
  Time time = 0;      ///< When its usage was first reported.
  Time began_at = 0;  ///< When its step began.
  std::string model;  ///< Empty if the log does not say.
  Tokens tokens;
  CallPurpose purpose = CallPurpose::Prompted;
  RequestChanges changes;
  ModelCallKey key = 0;
  std::int64_t hour_cache_writes = 0;

  /// Whether it sent the session's conversation, for the model to go on with.
  bool is_in_conversation() const {
    return purpose == CallPurpose::Prompted || purpose == CallPurpose::Unprompted;
  }
};

/// Lists the calls that `UsageMeter` sums, and those of compactions.
struct CallsFold {
  std::int64_t count = 0;
  std::int64_t inherited_count = 0;  ///< This many of the first were copied from an ancestor.
  std::optional<ModelCall> open;     ///< The latest, while a later sample can still supersede it.
  ModelCallId open_id;
  bool may_open_be_raised = false;
  std::vector<ModelCall> raisable;  ///< Those just before it, while their output can still rise.
  std::optional<Time> step_began_at;
  std::string model;
  std::string last_called_model;
  std::optional<Digest> system_digest;
  std::optional<Digest> tools_digest;
  RequestChanges changes;           ///< Since the last call that had a prompt.
  std::vector<ModelCall> finished;  ///< Those finished since `take_calls`. Not part of the saved state.

  void apply(const Event& event, const Place& place, bool is_in_entry);
  /// The calls finished since the last time, then those that may yet change.
  std::vector<ModelCall> take_calls();
  /// This many of the first will not change again.
  std::int64_t settled_count() const;

 private:
  void sample(const event::UsageSampled& sampled, ModelCall call);
  void note_item(const ContextItem& item);
  bool is_open(const ModelCallId& call) const;
  void close();
};

}  // namespace wi
