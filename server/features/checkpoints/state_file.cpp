#include "features/checkpoints/state_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/calendar.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/checkpoints/budgeted_text.h"
#include "features/checkpoints/generated_text.h"
#include "features/checkpoints/stamp.h"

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
  for (std::size_t section = 0; section < document.sections.size() && document.sections[section].level < 2;
       ++section) {
    const std::vector<Line>& body = document.sections[section].body;
    for (std::size_t line = 0; line < body.size(); ++line) {
      const std::optional<TimeSlot> slot = is_time_line(body[line]) ? slot_in(body[line].text) : std::nullopt;
      if (slot) return TimeSlot{section, line, slot->start, slot->length};
    }
  }
  return std::nullopt;
}

bool should_fill(const Term& section, Tier tier) {
  return tier != Tier::Quick || section.key == term::kActiveTask.key || section.key == term::kStatus.key ||
         section.key == term::kNextSteps.key;
}

/// True for a task, a step or a status, which is about one line of sessions. Other notes are about the
/// workspace, and so is a warning wherever it stands.
bool is_about_one_task(const Line& line, const Term& heading) {
  const ParsedLine parsed = line.parsed(term::kStatusLabels);
  if (line.role != Line::Role::Prose || line.is_blank()) return false;
  if (heading.key == term::kActiveTask.key) return !states_a_rule(parsed.text);
  return heading.key == term::kNextSteps.key
             ? parsed.is_ticked.has_value() || parsed.kind == ParsedLine::Kind::Numbered
             : heading.key == term::kStatus.key && parsed.label != nullptr;
}

}  // namespace

bool is_time_line(const Line& line) {
  return line.parsed({&term::kLastUpdated, 1}).label != nullptr && slot_in(line.text);
}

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

LineAuthor StateFile::author_of(const Line& line, const Term* heading, const SessionFacts& facts) const {
  if (heading == nullptr) return LineAuthor::Person;
  if (is_generated(line, *heading)) return LineAuthor::Save;
  const std::optional<std::string> owner = owner_of(line, *heading);
  if (!owner) return LineAuthor::Person;
  const bool is_this_work =
      *owner == (facts.session_id.empty() ? last_session() : fingerprint_of(facts.session_id)) ||
      std::ranges::count(facts.earlier_session_ids, *owner, fingerprint_of) > 0;
  return is_this_work ? LineAuthor::Person : LineAuthor::OtherWork;
}

bool StateFile::is_generated(const Line& line, const Term& heading) const {
  return line.role == Line::Role::Prose &&
         std::ranges::count(stamp_.lines, line_fingerprint(heading, line.parsed())) > 0;
}

std::optional<std::string> StateFile::owner_of(const Line& line, const Term& heading) const {
  if (!is_about_one_task(line, heading) || is_generated(line, heading)) return std::nullopt;
  const auto listed = stamp_.owners.find(line_fingerprint(heading, line.parsed()));
  return listed != stamp_.owners.end() ? listed->second : unless_empty(last_session());
}

std::string StateFile::with_headings(Language language) && {
  add_headings(language);
  document_.sections.back().body.pop_back();
  return document_.bytes();
}

std::string StateFile::updated(const SessionFacts& facts, Tier tier, const SaveCounters& counters,
                               Language language, Time now) && {
  SectionMerger merger(stamp_, /*is_starter=*/find_time(document_) && !updated_at());
  std::map<std::string, std::string> owners;
  add_headings(language);
  set_time(language, now);
  for (const Term& heading : term::kStateSections) {
    Section& section = document_.find_or_add(heading, term::kStateSections, language);
    for (const Line& line : section.body) {
      const std::optional<std::string> owner = owner_of(line, heading);
      if (owner && owner != fingerprint_of(facts.session_id))
        owners.emplace(line_fingerprint(heading, line.parsed()), *owner);
    }
    const GeneratedSection generated = generate_state_section(heading, facts, language);
    if (should_fill(heading, tier)) {
      merger.fill(section, heading, generated, [&](const Line& line) {
        return author_of(line, &heading, facts) == LineAuthor::OtherWork;
      });
    } else {
      merger.skip(section, heading, generated);
    }
  }
  document_.sections.back().end_with_blank_line();
  stamp_.set_counters(facts.session_id, counters);
  stamp_.lines = merger.written();
  stamp_.owners = std::move(owners);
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
