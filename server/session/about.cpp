#include "session/about.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/overloaded.h"
#include "base/text/text.h"
#include "session/outline.h"

namespace wi {
namespace {

constexpr std::size_t kMaxWarnings = 20;
constexpr std::size_t kMaxModels = 20;
constexpr std::size_t kMaxLimits = 20;
constexpr std::size_t kMaxUnknownKinds = 50;
constexpr std::size_t kNameGraphemes = 80;

}  // namespace

void AboutFold::apply(const Event& event) {
  if (event.time > updated_at) updated_at = event.time;
  if (!began_at) began_at = event.time;
  std::visit(
      Overloaded{
          [&](const event::SessionStarted& started) {
            start = started;
            cwd = started.cwd;
          },
          [&](const event::FolderChanged& change) { cwd = change.cwd; },
          [&](const event::TitleChanged& change) { title = excerpt(change.title, kTitleGraphemes); },
          [&](const event::SubagentNamed& named) { subagent_name = excerpt(named.name, kSummaryGraphemes); },
          [&](const event::ModelChanged& change) { model = change.model; },
          [&](const event::Prompt& prompt) {
            if (event.is_undone) return;
            is_cleared = false;
            if (!first_prompt) first_prompt = excerpt(prompt.text, kSummaryGraphemes);
          },
          [&](const event::Cleared&) { is_cleared = true; },
          [&](const event::MarkedInternal& mark) { is_internal = mark.is_internal; },
          [&](const event::UsageSampled& sample) { note_prompt_size(sample); },
          [&](const event::UnknownLine& line) { count_unknown(line); },
          [&](const event::LimitsReported& reported) { note_limits(reported.reading); },
          [&](const event::TurnStarted&) { is_turn_open = true; },
          [&](const event::TurnEnded&) { is_turn_open = false; },
          // A reply reopens a turn that only looked ended.
          [&](const event::Reply&) { is_turn_open = true; },
          [&](const event::InheritanceEnded&) {
            began_at.reset();
            // A copied line has the time of the copying, and would pass for a fresh reading.
            limit_readings.clear();
            // A subagent's first prompt must be its task, not a copied prompt.
            if (start && start->is_subagent) first_prompt.reset();
          },
          [&](const event::Damaged& damaged) {
            if (damage.size() < kMaxWarnings) {
              damage.push_back(damaged.warning);
            } else {
              ++further_damage;
            }
          },
          [&](const event::Refused& refused) { unreadable_reason = refused.reason; },
          [](const auto&) {},
      },
      event.what);
  if (event.is_undone) is_turn_open = false;
}

void AboutFold::note_prompt_size(const event::UsageSampled& sample) {
  if (sample.is_inline_subagent || !model) return;
  if (largest_prompts.size() == kMaxModels && !largest_prompts.contains(*model)) return;
  std::int64_t& largest = largest_prompts[*model];
  largest = std::max(largest, sample.context_tokens());
}

void AboutFold::note_limits(const LimitReading& reading) {
  std::erase_if(limit_readings, [&](const LimitReading& earlier) { return earlier.id == reading.id; });
  if (limit_readings.size() < kMaxLimits) limit_readings.push_back(reading);
}

void AboutFold::count_unknown(const event::UnknownLine& line) {
  UnknownLines first{excerpt(line.kind, kNameGraphemes), excerpt(line.agent_version, kNameGraphemes), 1};
  const auto counted = std::ranges::find_if(unknown_lines, [&](const UnknownLines& each) {
    return each.kind == first.kind && each.agent_version == first.agent_version;
  });
  if (counted != unknown_lines.end()) {
    ++counted->count;
  } else if (unknown_lines.size() < kMaxUnknownKinds) {
    unknown_lines.push_back(std::move(first));
  }
}

std::optional<Warning> AboutFold::why_no_figures() const {
  if (has_transcript()) return unreadable_reason;
  return Warning{"no-transcript",
                 "The agent lists this session, but keeps no transcript of it that can be read."};
}

std::vector<Warning> AboutFold::warnings() const {
  std::vector<Warning> all = damage;
  if (unreadable_reason) all.insert(all.begin(), *unreadable_reason);
  if (further_damage > 0) {
    all.push_back({"more-damage", fmt::format("The log is damaged in {} more places.", further_damage)});
  }
  return all;
}

}  // namespace wi
