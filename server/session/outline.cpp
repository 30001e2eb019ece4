#include "session/outline.h"

#include <algorithm>
#include <utility>

#include "base/overloaded.h"
#include "base/text/text.h"
#include "session/intervals.h"

namespace wi {
namespace {

constexpr std::size_t kReplyGraphemes = 240;

void add_reply(OutlineEntry& entry, const std::string& text) {
  if (excerpt(text, 1).empty()) return;
  entry.reply = excerpt(entry.reply + ' ' + text, kReplyGraphemes);
}

}  // namespace

void OutlineFold::apply(const Event& event) {
  if (event.is_undone != is_in_undone_lines) cross_undone_boundary();
  places.apply(event);
  OutlineEntry* const open = is_in_entry ? &*current() : nullptr;
  if (open != nullptr && open->time != 0 && is_work(event))
    open->milliseconds = std::max(open->milliseconds, *event.time - open->time);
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
                 [&](const event::ToolReturned& returned) {
                   if (current() && returned.has_failed()) ++current()->failed_tool_count;
                 },
                 [&](const event::TurnStarted&) {
                   if (open && open->outcome == TurnOutcome::Open) open->outcome = TurnOutcome::Interrupted;
                   is_in_entry = false;
                 },
                 [&](const event::UsageSampled&) { count_tokens(event); },
                 [&](const event::UsageRaised&) { count_tokens(event); },
                 [&](const event::AdvisorConsulted&) { count_tokens(event); },
                 [&](const event::CallRetried&) { count_tokens(event); },
                 [&](const event::TurnEnded& ended) {
                   if (!open) return;
                   open->outcome = ended.outcome;
                   open->error = excerpt(ended.error, kReplyGraphemes);
                   is_in_entry = !ended.is_certain;
                 },
                 [&](const event::Compacted&) {
                   if (current()) ++current()->compactions;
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

std::vector<OutlineEntry> OutlineFold::take_undone_entries() {
  if (latest_undone) finished_undone.push_back(*latest_undone);
  return std::exchange(finished_undone, {});
}

/// No entry reaches into or out of a range of undone lines.
void OutlineFold::cross_undone_boundary() {
  if (std::exchange(is_in_entry, false) && current()->outcome == TurnOutcome::Open)
    current()->outcome = TurnOutcome::Interrupted;
  if (latest_undone) finished_undone.push_back(*std::exchange(latest_undone, std::nullopt));
  is_in_undone_lines = !is_in_undone_lines;
}

void OutlineFold::begin_entry(const event::Prompt& prompt, const Event& event) {
  std::optional<OutlineEntry>& entry = current();
  const bool is_steered = std::exchange(is_in_entry, true);
  if (is_steered && entry->outcome == TurnOutcome::Open) entry->outcome = TurnOutcome::Completed;
  if (entry) (is_in_undone_lines ? finished_undone : finished).push_back(std::move(*entry));

  const auto [index, turn, step] = places.place;
  entry = {.index = index,
           .message_id = prompt.message_id,
           .time = event.time.value_or(0),
           .turn = turn,
           .step = step,
           .summary = excerpt(prompt.text, kSummaryGraphemes),
           .attachments = prompt.attachments,
           .is_steered = is_steered,
           .position = event.position,
           .follows = is_in_undone_lines ? count() - 1 : index - 1};
}

/// Adds the change in the meter's total, so that the shares add up to that total whichever samples replace
/// which.
void OutlineFold::count_tokens(const Event& event) {
  const Tokens before = meter.total();
  meter.apply(event);
  Tokens& share = is_in_entry ? current()->tokens : unprompted_tokens;
  share = share + (meter.total() - before);
}

}  // namespace wi
