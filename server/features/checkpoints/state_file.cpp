#include "features/checkpoints/state_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/calendar.h"
#include "base/process/platform.h"
#include "base/text/glob.h"
#include "base/text/text.h"
#include "features/checkpoints/generated_text.h"

namespace wi::checkpoints {
namespace {

/// The part of a "Last updated" line that is its time, or a placeholder for that.
struct TimeSlot {
  std::size_t section = 0;
  std::size_t line = 0;
  std::size_t start = 0;
  std::size_t length = 0;
};

/// Returns the length of the placeholder that `text` starts with, or 0. Neither a link nor a real time in
/// brackets is a placeholder.
std::size_t placeholder_at(std::string_view text) {
  constexpr std::string_view kPattern = "YYYY-MM-DD HH:MM";
  if (text.starts_with(kPattern)) return kPattern.size();
  const std::size_t end = text.starts_with('[') ? text.find(']') : std::string_view::npos;
  if (end == std::string_view::npos || text.substr(end).starts_with("](")) return 0;
  return starts_with_day(trim(text.substr(1))) ? 0 : end + 1;
}

/// Returns the digits and colons that `text` starts with, up to the last digit.
std::string_view digits_at(std::string_view text) {
  const std::string_view run = text.substr(0, text.find_first_not_of("0123456789:"));
  return run.substr(0, run.find_last_not_of(':') + 1);
}

std::optional<TimeSlot> slot_in(std::string_view text) {
  constexpr std::size_t kDayLength = 10;
  for (std::size_t start = 0; start < text.size(); ++start) {
    const std::string_view rest = text.substr(start);
    if (const std::size_t length = placeholder_at(rest); length > 0)
      return TimeSlot{.start = start, .length = length};
    if (!starts_with_day(rest)) continue;
    const std::size_t clock_start = std::min(rest.find_first_not_of(" Tt", kDayLength), rest.size());
    const std::string clock(digits_at(rest.substr(clock_start)));
    const bool has_clock = matches_glob(clock, "*[0-9]:[0-9][0-9]");
    return TimeSlot{.start = start, .length = has_clock ? clock_start + clock.size() : kDayLength};
  }
  return std::nullopt;
}

std::optional<TimeSlot> find_time(const Document& document) {
  constexpr std::array kLabels{term::kLastUpdated};
  for (std::size_t section = 0; section < document.sections.size() && document.sections[section].level < 2;
       ++section) {
    const std::vector<Line>& body = document.sections[section].body;
    for (std::size_t line = 0; line < body.size(); ++line) {
      const std::optional<TimeSlot> slot =
          body[line].parsed(kLabels).label != nullptr ? slot_in(body[line].text) : std::nullopt;
      if (slot) return TimeSlot{section, line, slot->start, slot->length};
    }
  }
  return std::nullopt;
}

bool should_fill(const Term& section, Tier tier, const SessionFacts& facts) {
  // A session that carries on another's work leaves the task and the open steps as they are, until it has its
  // own.
  if (section.key == term::kActiveTask.key) return !facts.has_prompt || !facts.active_task().empty();
  if (section.key == term::kNextSteps.key) return facts.todos.has_value();
  return tier != Tier::Quick || section.key == term::kStatus.key;
}

}  // namespace

StateFile::StateFile(std::string_view bytes)
    : document_(bytes, [this](std::string_view line) { return stamp_.read(line); }) {}

std::optional<Language> StateFile::language() const {
  return document_.language(term::kStateTitle, term::kStateSections);
}

std::optional<Time> StateFile::updated_at() const {
  const std::optional<TimeSlot> slot = find_time(document_);
  if (!slot) return std::nullopt;
  return parse_local_time(
      document_.sections[slot->section].body[slot->line].text.substr(slot->start, slot->length));
}

SaveCounters StateFile::counters_for(const SessionFacts& facts) const {
  if (!stamp_.sessions.empty()) return stamp_.counters_of(facts.session_id);
  const Time end_of_minute = updated_at().value_or(0) + 60'000;
  const std::int64_t calls =
      std::ranges::count_if(facts.call_times, [&](Time time) { return time < end_of_minute; });
  return {.finished_todos = facts.todo_finished_at < end_of_minute ? facts.finished_todos : 0,
          .calls_at_full = calls};
}

std::string StateFile::with_headings(Language language) && {
  add_headings(language);
  document_.sections.back().body.pop_back();
  return document_.bytes();
}

std::string StateFile::updated(const SessionFacts& facts, Tier tier, const SaveCounters& counters,
                               Language language, Time now) && {
  SectionMerger merger(stamp_.lines, /*is_starter=*/find_time(document_) && !updated_at());
  add_headings(language);
  set_time(language, now);
  for (const Term& heading : term::kStateSections) {
    Section& section = document_.find_or_add(heading, term::kStateSections, language);
    if (should_fill(heading, tier, facts)) {
      merger.fill(section, heading, generate_state_section(heading, facts, language));
    } else {
      merger.skip(section, heading);
    }
  }
  document_.sections.back().end_with_blank_line();
  stamp_.set_counters(facts.session_id, counters);
  stamp_.lines = merger.written();
  document_.sections.back().body.push_back({stamp_.line()});
  return document_.bytes();
}

void StateFile::add_headings(Language language) {
  if (document_.is_blank()) document_.append(1, term::kStateTitle.in(language));
  for (const Term& heading : term::kStateSections)
    document_.find_or_add(heading, term::kStateSections, language);
}

void StateFile::set_time(Language language, Time now) {
  const std::string time = local_time(now);
  if (const std::optional<TimeSlot> slot = find_time(document_)) {
    std::string& line = document_.sections[slot->section].body[slot->line].text;
    // Digits that touched the time would be read as part of it at the next save.
    const bool touches_digits = !digits_at(line.substr(slot->start + slot->length)).empty();
    line.replace(slot->start, slot->length, touches_digits ? time + ' ' : time);
    return;
  }
  const auto first_section = std::ranges::find(document_.sections, 2, &Section::level);
  Section& head = *(first_section - 1);
  head.end_with_blank_line();
  head.body.push_back({fmt::format("*{}{}{}*", term::kLastUpdated.in(language),
                                   language == Language::Chinese ? "：" : ": ", time)});
  head.end_with_blank_line();
}

}  // namespace wi::checkpoints
