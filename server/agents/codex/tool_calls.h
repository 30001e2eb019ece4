#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agents/codex/line.h"

namespace wi::codex {

/// True if the line is a call that the model made.
bool is_tool_call(const Line& line);

/// Follows tool calls. Codex's line for a call's output has no flag for failure, so the lines before it must
/// be remembered. It is part of a decoder's saved state.
struct ToolCalls {
  std::string latest_id;
  bool is_latest_running = false;
  /// The exit code of the last command that failed in the latest call.
  std::optional<std::int64_t> exit_code;
  std::vector<Digest> failed_ids;
  /// A web search has an event, a response item, or both in either order. This counts events minus items.
  std::int64_t unpaired_search_events = 0;

  /// Emits whatever the line says about tools, and moves the text out of it if so.
  void read(Line& line, EventWriter& out);
  void begin_turn();

  void fields(auto visit) {
    visit(latest_id);
    visit(is_latest_running);
    visit(exit_code);
    visit(failed_ids);
    visit(unpaired_search_events);
  }

 private:
  void read_event(Line& line, EventWriter& out);
  void read_call(Line& line, EventWriter& out);
  void read_output(Line& line, EventWriter& out);
  void read_web_search(Line& line, EventWriter& out);
};

}  // namespace wi::codex
