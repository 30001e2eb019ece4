#include "session/outline.h"

#include <utility>

#include "base/overloaded.h"
#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::size_t kReplyGraphemes = 240;

void add_reply(OutlineEntry& entry, const std::string& text) {
  if (excerpt(text, 1).empty()) return;
  entry.reply = excerpt(entry.reply + ' ' + text, kReplyGraphemes);
}

}  // namespace

void OutlineFold::apply(const Event& event) {
  place.apply(event);
  OutlineEntry* const open = is_in_entry ? &*latest : nullptr;
  std::visit(Overloaded{
                 [&](const event::Prompt& prompt) { begin_entry(prompt, event); },
                 [&](const event::Reply& reply) {
                   if (!open) return;
                   // A reply reopens a turn that only looked ended.
                   open->outcome = TurnOutcome::Open;
                   open->error.clear();
                   add_reply(*open, reply.text);
                 },
                 [&](const event::ToolCalled& called) {
                   if (open && !called.is_nested) ++open->tool_count;
                 },
                 [&](const event::TurnStarted&) {
                   if (open && open->outcome == TurnOutcome::Open) open->outcome = TurnOutcome::Interrupted;
                   is_in_entry = false;
                 },
                 [&](const event::UsageSampled&) { count_tokens(event); },
                 [&](const event::OutputRaised&) { count_tokens(event); },
                 [&](const event::CallRetried&) { count_tokens(event); },
                 [&](const event::TurnEnded& ended) {
                   if (!open) return;
                   open->outcome = ended.outcome;
                   open->error = excerpt(ended.error, kReplyGraphemes);
                   is_in_entry = !ended.is_certain;
                 },
                 [&](const event::Compacted&) {
                   if (latest) ++latest->compactions;
                 },
                 [&](const event::InheritanceEnded&) { inherited_count = count(); },
                 [](const auto&) {},
             },
             event.what);
}

std::vector<OutlineEntry> OutlineFold::take_entries() {
  if (latest) finished.push_back(*latest);
  return std::exchange(finished, {});
}

void OutlineFold::begin_entry(const event::Prompt& prompt, const Event& event) {
  const bool is_steered = std::exchange(is_in_entry, true);
  if (is_steered && latest->outcome == TurnOutcome::Open) latest->outcome = TurnOutcome::Completed;

  OutlineEntry entry{.index = count(),
                     .message_id = prompt.message_id,
                     .time = event.time.value_or(0),
                     .turn = place.turn,
                     .step = place.step,
                     .summary = excerpt(prompt.text, kSummaryGraphemes),
                     .attachments = prompt.attachments,
                     .is_steered = is_steered,
                     .position = event.position};
  if (latest) finished.push_back(std::move(*latest));
  latest = std::move(entry);
}

/// Adds the change in the meter's total, so that the shares add up to that total whichever samples replace
/// which.
void OutlineFold::count_tokens(const Event& event) {
  const Tokens before = meter.total();
  meter.apply(event);
  Tokens& share = is_in_entry ? latest->tokens : unprompted_tokens;
  share = share + (meter.total() - before);
}

}  // namespace wi
