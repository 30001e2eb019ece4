#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agents/agent.h"
#include "agents/claude/line.h"

namespace wi::claude {

/// A slash command's line does not say whether it starts work for the model, as a skill does, or only acts on
/// Claude Code itself. The lines after it do, so it waits here for them.
struct PendingCommand {
  std::string typed;  ///< It is empty if no command is waiting.
  std::string uuid;
  LogPosition position;
  std::optional<Time> time;
  std::int64_t attachments = 0;
  bool has_output = false;
  bool is_within_turn = false;  ///< True if it was typed while the model was at work.

  void fields(auto visit) {
    visit(typed);
    visit(uuid);
    visit(position);
    visit(time);
    visit(attachments);
    visit(has_output);
    visit(is_within_turn);
  }
};

struct SentRequest {
  Digest id = 0;
  Time time = 0;
};

/// Holds what earlier lines say about how to read the conversation in a later one.
struct ConversationState {
  std::int64_t item_count = 0;
  std::string reply_id;  ///< A reply is spread over one line for each block, and all have this id.
  ReplyUsageCounter replies;
  std::string model;
  std::optional<std::int64_t> window;
  std::optional<std::int64_t> compacts_at;
  /// The outcome that the turn would have if it ended here.
  TurnOutcome outcome = TurnOutcome::Completed;
  bool is_model_at_work = false;
  PendingCommand command;
  /// The WebSearch calls of this turn whose results, which say what they cost, are still to come.
  std::vector<Digest> pending_searches;
  /// The searches and advisor calls that have been billed. A log can repeat their lines.
  std::vector<Digest> billed_extras;
  /// The last few requests, which include those for titles and other side calls.
  std::vector<SentRequest> requests;

  void fields(auto visit) {
    visit(item_count);
    visit(reply_id);
    replies.fields(visit);
    visit(model);
    visit(window);
    visit(compacts_at);
    visit(outcome);
    visit(is_model_at_work);
    command.fields(visit);
    visit(pending_searches);
    visit(billed_extras);
    visit(requests);
  }
};

/// Appends the events of a line of the conversation. It moves the texts out of `line`.
void translate_line(Line& line, const LogPosition& position, ReadDepth depth, ConversationState& state,
                    std::vector<Event>& events);

/// Does the same for a line that a subagent wrote into its parent's log, as those of 1.x releases do.
void translate_inline_subagent_line(Line& line, ReadDepth depth, ConversationState& state,
                                    std::vector<Event>& events);

}  // namespace wi::claude
