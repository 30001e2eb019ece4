#include "session/outline.h"

#include <utility>

#include "base/overloaded.h"
#include "base/text.h"

namespace wi {
namespace {

void add_reply(OutlineEntry& entry, const std::string& text) {
  if (excerpt(text, 1).empty()) return;
  entry.reply = excerpt(entry.reply + ' ' + text, kReplyGraphemes);
}

}  // namespace

void OutlineFold::apply(const Event& event) {
  OutlineEntry* const open = open_entry();
  std::visit(Overloaded{
                 [&](const event::Prompt& prompt) { begin_entry(prompt, event.time.value_or(0)); },
                 [&](const event::Reply& reply) {
                   if (open) add_reply(*open, reply.text);
                 },
                 [&](const event::ToolCalled&) {
                   if (open) ++open->tool_count;
                 },
                 [&](const event::TurnStarted& started) {
                   if (open) open->outcome = Outcome::Interrupted;
                   turn = started.turn;
                 },
                 [&](const event::TurnEnded& ended) {
                   if (!open) return;
                   open->outcome = ended.outcome;
                   open->error = excerpt(ended.error, kReplyGraphemes);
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

void OutlineFold::begin_entry(const event::Prompt& prompt, Time time) {
  OutlineEntry* const overtaken = open_entry();
  if (overtaken != nullptr) overtaken->outcome = Outcome::Completed;

  OutlineEntry entry{.index = count(),
                     .message_id = prompt.message_id,
                     .time = time,
                     .turn = turn,
                     .summary = excerpt(prompt.text, kSummaryGraphemes),
                     .attachments = prompt.attachments,
                     .is_steered = overtaken != nullptr};
  if (latest) finished.push_back(std::move(*latest));
  latest = std::move(entry);
}

OutlineEntry* OutlineFold::open_entry() {
  return latest && latest->outcome == Outcome::Open ? &*latest : nullptr;
}

}  // namespace wi
