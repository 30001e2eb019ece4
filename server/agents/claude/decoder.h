#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/agent.h"
#include "agents/claude/line.h"
#include "agents/common/event_writer.h"

namespace wi::claude {

/// What earlier lines tell of how to read the conversation in a later one.
struct Conversation {
  std::int64_t item_count = 0;
  std::string reply_id;  ///< One reply is a line for each block, each with the usage.
  ReplyUsageCounter replies;
  std::string model;
  std::optional<std::int64_t> window;
  std::optional<std::int64_t> compacts_at;
  TurnOutcome outcome = TurnOutcome::Completed;  ///< If the turn were to end here.

  void fields(auto visit) {
    visit(item_count);
    visit(reply_id);
    replies.fields(visit);
    visit(model);
    visit(window);
    visit(compacts_at);
    visit(outcome);
  }
};

/// Appends the events of a user, assistant, attachment or system line. Of one that `is_aside`, which a
/// subagent wrote into its parent's log, only the usage counts.
void translate(Line line, bool is_aside, ReadDepth depth, Conversation& conversation,
               std::vector<Event>& events);

/// The file's name is the session's id, and says whether it is a subagent's.
std::unique_ptr<Decoder> create_decoder(const Path& log, const std::string& saved, ReadDepth depth);

}  // namespace wi::claude
