#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "base/error.h"
#include "session/tokens.h"

/// The vocabulary that every agent's log is decoded into. Nothing here belongs to one format.
namespace wi {

/// Milliseconds since the epoch.
using Time = std::int64_t;

enum class Outcome : std::uint8_t {
  Open,  ///< Not ended: running, or the agent died. A log cannot tell which.
  Completed,
  Failed,
  Interrupted,
  OutputLimit,
  Blocked,
};

/// Names one model call within a session.
struct CallId {
  std::int64_t turn = 0;
  std::int64_t step = 0;

  bool operator==(const CallId&) const = default;
};

/// One message in the model's context, with its estimated size.
struct ContextItem {
  std::int64_t id = 0;
  std::int32_t tokens = 0;
  bool is_system_prompt = false;
};

namespace event {

/// The agent wrote something that only its time matters of.
struct Activity {};

struct SessionStarted {
  std::string id;
  std::optional<std::string> cwd;
  std::optional<Time> created_at;
  std::optional<std::string> parent_id;  ///< Forked from or, for a subagent, spawned by.
  bool is_subagent = false;

  bool operator==(const SessionStarted&) const = default;
};

/// All that came before was copied from an ancestor. Of several, the last counts.
struct InheritanceEnded {};

struct TitleChanged {
  std::string title;
};

struct FolderChanged {
  std::string cwd;
};

struct TurnStarted {
  std::int64_t turn = 0;
};

struct TurnEnded {
  Outcome outcome = Outcome::Completed;
  std::string error;
};

/// What a person typed, or a subagent's task. Never text that the agent injected.
struct Prompt {
  std::string message_id;
  std::string text;
  std::int64_t attachments = 0;
};

struct Reply {
  std::string text;
};

struct ToolCalled {};

/// What a call has used so far. A later sample of the same call supersedes it.
struct UsageSampled {
  CallId call;
  Tokens tokens;
};

/// The call is made again, so its next sample is on top of the failed try's.
struct CallRetried {
  CallId call;
};

struct ModelChanged {
  std::optional<std::string> model;
  std::optional<std::int64_t> context_window;
};

/// The estimated size of what each request carries besides the messages.
struct PreambleChanged {
  std::int64_t system_tokens = 0;
  std::int64_t tools_tokens = 0;
};

struct ContextAppended {
  ContextItem item;
};

/// `item` takes the place of the items from `first_id` to `last_id`, by their position in the context.
struct ContextReplaced {
  /// Which size of the removed items the agent's own breakdown goes by.
  enum class Basis : std::uint8_t { Declared, Measured };

  ContextItem item;
  std::int64_t first_id = 0;
  std::int64_t last_id = 0;
  std::optional<std::int64_t> declared_tokens;  ///< The agent's figure for what it removed.
  Basis basis = Basis::Declared;
};

/// Earlier history was summarised.
struct Compacted {};

/// Part of the log could not be read.
struct Damaged {
  Warning warning;
};

/// The log as a whole cannot be read, so none of its figures may be shown.
struct Refused {
  Warning reason;
};

}  // namespace event

struct Event {
  std::optional<Time> time;
  std::variant<event::Activity, event::SessionStarted, event::InheritanceEnded, event::TitleChanged,
               event::FolderChanged, event::TurnStarted, event::TurnEnded, event::Prompt, event::Reply,
               event::ToolCalled, event::UsageSampled, event::CallRetried, event::ModelChanged,
               event::PreambleChanged, event::ContextAppended, event::ContextReplaced, event::Compacted,
               event::Damaged, event::Refused>
      what;
};

}  // namespace wi
