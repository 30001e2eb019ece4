#include <algorithm>
#include <map>

#include "agents/registry.h"
#include "base/fs/lines.h"
#include "base/text/text.h"
#include "session/session_fold.h"
#include "targets.h"

namespace wi::fuzz {

void decode_lines_of(std::string_view agent_name, std::string_view bytes) {
  static const TemporaryFolder home;
  static const Agents agents = agents_in(home.path());
  static const Path log = home.path() / "s1" / "session.jsonl";
  const Agent& agent = **std::ranges::find(agents, agent_name, &Agent::name);
  const ReadDepth depth = bytes.size() % 4 == 0 ? ReadDepth::Rewinds : ReadDepth::Whole;
  const std::string padded = std::string(bytes) + std::string(kLinePadding, ' ');

  const std::unique_ptr<Decoder> decoder = agent.decoder(log, "", depth);
  SessionFold fold;
  std::map<std::string, event::ToolCalled> calls;
  std::vector<Event> events;
  for (const std::string_view line : lines_of(std::string_view(padded).substr(0, bytes.size()))) {
    events.clear();
    decoder->decode(line, {0, static_cast<std::uint64_t>(line.data() - padded.data())}, events);
    agent.edits_reported_in(line);
    for (const Event& event : events) {
      fold.apply(event);
      if (const auto* called = std::get_if<event::ToolCalled>(&event.what)) calls[called->call_id] = *called;
      if (const auto* returned = std::get_if<event::ToolReturned>(&event.what))
        agent.edits_of_call(calls[returned->call_id], *returned, line);
    }
  }
  decoder->undone_lines();
  const MessageParts parts = fold.summary().context.message_parts;
  fold.context.omit_items();
  const ContextFigures figures = fold.context.figures();
  require(figures.message_parts.prompts == parts.prompts && figures.message_parts.injected == parts.injected,
          "omitted items count as before");
  require(parts.prompts + parts.injected + parts.replies + parts.tool_results == figures.message_tokens,
          "the parts add up");
}

}  // namespace wi::fuzz
