#include "session/full_entry.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/overloaded.h"
#include "base/text/text.h"

namespace wi {
namespace {

std::string_view first_lines(std::string_view text) {
  std::size_t end = 0;
  for (std::size_t line = 0; line < limits::kDetailCutLines && end < text.size(); ++line) {
    end = std::min(text.find('\n', end), text.size()) + 1;
  }
  return text.substr(0, end);
}

}  // namespace

FullEntryFold::FullEntryFold(const Place& place, const Event* prompt, KeepsWhole keeps_whole)
    : place_(place), keeps_whole_(std::move(keeps_whole)), full_entry_{.entry = place.entry} {
  if (prompt == nullptr) return;
  const auto& typed = std::get<event::Prompt>(prompt->what);
  full_entry_.message_id = typed.message_id;
  full_entry_.position = prompt->position;
  add(PartKind::Prompt, *prompt, typed.text).attachments = typed.attachments;
}

void FullEntryFold::apply(const Event& event, const Place& place) {
  place_ = place;
  std::visit(
      Overloaded{
          [&](const event::TurnStarted&) {
            is_turn_part_due_ = true;
            pending_tool_parts_.clear();
          },
          [&](const event::Injected& injected) {
            add(PartKind::Injected, event, injected.text).source = excerpt(injected.source, 80);
          },
          [&](const event::Reply& reply) {
            // Only a reply shows that no prompt is coming: injected text can precede one.
            if (std::exchange(is_turn_part_due_, false)) add(PartKind::Turn, event, "");
            if (!trim(reply.reasoning).empty()) add(PartKind::Reasoning, event, reply.reasoning);
            if (!trim(reply.text).empty()) add(PartKind::Reply, event, reply.text);
          },
          [&](const event::ToolCalled& called) {
            const std::size_t index = full_entry_.parts.size();
            pending_tool_parts_.emplace(called.call_id, index);
            EntryPart& part = add(PartKind::Tool, event, "");
            part.use = ToolUse::begin(called, event.time.value_or(0), place_);
            part.arguments = truncate(called.arguments, index);
          },
          [&](const event::ToolReturned& returned) { add_result(returned, event); },
          [&](const event::Answered& answer) {
            add(PartKind::Answer, event, answer.text).call_id = answer.call_id;
          },
          [&](const event::InlineSubagentMessage& message) {
            add(PartKind::Subagent, event, message.text).source = message.is_task ? "task" : "reply";
          },
          [&](const event::Compacted& compacted) { add(PartKind::Compaction, event, compacted.summary); },
          [&](const event::TurnEnded& ended) {
            if (ended.outcome == TurnOutcome::Failed) add(PartKind::Failure, event, ended.error);
          },
          [](const auto&) {},
      },
      event.what);
}

EntryPart& FullEntryFold::add(PartKind kind, const Event& event, const std::string& text) {
  EntryPart& part = full_entry_.parts.emplace_back(EntryPart{kind, place_, event.time});
  part.text = truncate(text, full_entry_.parts.size() - 1);
  return part;
}

void FullEntryFold::add_result(const event::ToolReturned& returned, const Event& event) {
  // If a provider gives several calls one id, the result belongs to the earliest.
  const auto [first, last] = pending_tool_parts_.equal_range(returned.call_id);
  const auto call =
      first != last ? pending_tool_parts_.extract(first) : decltype(pending_tool_parts_)::node_type();
  const std::size_t index = call ? call.mapped() : full_entry_.parts.size();
  if (!call) add(PartKind::Tool, event, "").use = {.place = place_, .call_id = returned.call_id};

  EntryPart& part = full_entry_.parts[index];
  part.use->end(returned, event.time.value_or(0));
  // The duration is unknown if the call was on a damaged line, or never began.
  if (!call) part.use->milliseconds.reset();
  part.text = truncate(returned.text, index);
  part.attachments = returned.attachments;
}

TruncatedText FullEntryFold::truncate(const std::string& text, std::size_t part) const {
  if (keeps_whole_(part)) return {text, text.size()};
  const PartKind kind = full_entry_.parts[part].kind;
  const bool is_message = kind == PartKind::Prompt || kind == PartKind::Reply || kind == PartKind::Answer;
  const std::string_view start = is_message ? first_bytes(text, limits::kMessageCutBytes)
                                            : first_lines(first_bytes(text, limits::kDetailCutBytes));
  return {std::string(start), text.size()};
}

}  // namespace wi
