#include "features/checkpoints/state_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <list>

#include "base/calendar.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/checkpoints/generated_text.h"
#include "features/checkpoints/stamp.h"

namespace wi::checkpoints {
namespace {

/// `User` stands for anyone but this program, so also for a model that edits the file.
enum class Author : std::uint8_t { User, PreviousSave, ThisSave };

struct AuthoredLine {
  Line line;
  ParsedLine parsed;
  Author author = Author::User;
};

using Lines = std::list<AuthoredLine>;

AuthoredLine new_line(const std::string& text, Author author) {
  Line line{text};
  ParsedLine parsed = line.parsed();
  return {std::move(line), std::move(parsed), author};
}

/// The fingerprint ignores list markers and padding, since a formatter may renumber a list, change its
/// bullets and pad a table.
std::string fingerprint_in(const Term& heading, const ParsedLine& parsed) {
  const char* const box = !parsed.is_ticked ? "" : (*parsed.is_ticked ? "[x]" : "[]");
  return fingerprint_of(
      fmt::format("{}:{}{}|{}", heading.key, box, parsed.text, fmt::join(parsed.cells, "|")));
}

/// Returns the same key for two lines about one thing: a step whether or not it is ticked, or a file whatever
/// its notes.
std::string subject_of(const ParsedLine& parsed) {
  std::string text = parsed.text;
  std::erase(text, '`');
  return fingerprint_of(text);
}

bool is_indented(const Line& line) {
  return !line.is_blank() && (line.text.starts_with("  ") || line.text.starts_with('\t'));
}

/// True if the two lines need no blank line between them to keep their meaning in Markdown.
bool may_be_adjacent(const AuthoredLine& above, const AuthoredLine& below) {
  using enum ParsedLine::Kind;
  const auto is_in_table = [](const ParsedLine& parsed) {
    return parsed.kind == Row || parsed.kind == TableRule;
  };
  if (above.parsed.kind == Blank || below.parsed.kind == Blank ||
      (above.author == Author::ThisSave) == (below.author == Author::ThisSave))
    return true;
  if (is_in_table(above.parsed) || is_in_table(below.parsed))
    return is_in_table(above.parsed) && is_in_table(below.parsed);
  return below.parsed.is_item() || (above.parsed.is_item() && is_indented(below.line));
}

Lines::iterator insertion_point(Lines& lines, const GeneratedSection& generated) {
  const auto first_generated = std::ranges::find(lines, Author::PreviousSave, &AuthoredLine::author);
  const auto start =
      std::ranges::find_if(lines, [](const AuthoredLine& each) { return !each.line.is_blank(); });
  const auto default_place =
      first_generated != lines.end() ? first_generated : (start != lines.end() ? start : lines.begin());
  if (generated.lines.empty()) return default_place;
  // Steps go under their lead-in, whoever wrote that.
  const bool is_lead_in = default_place != lines.end() && default_place->author == Author::User &&
                          default_place->parsed.kind == ParsedLine::Kind::Text &&
                          term::kLeadIn.matches(default_place->parsed.text);
  if (generated.table_head.empty())
    return is_lead_in && term::kLeadIn.matches(generated.lines.front()) ? std::next(default_place)
                                                                        : default_place;

  const auto rule = std::ranges::find(lines, ParsedLine::Kind::TableRule,
                                      [](const AuthoredLine& each) { return each.parsed.kind; });
  if (rule != lines.end()) return std::next(rule);
  if (default_place != lines.begin() && !std::prev(default_place)->line.is_blank())
    lines.insert(default_place, AuthoredLine{});
  for (const std::string& head : generated.table_head)
    lines.insert(default_place, new_line(head, Author::User));
  return default_place;
}

/// A line that is generated again keeps its place, and so keeps the notes that someone has put under it.
void write_lines(Lines& lines, const GeneratedSection& generated) {
  auto place = insertion_point(lines, generated);
  std::set<std::string> subjects;
  for (auto each = lines.begin(); each != lines.end(); ++each) {
    const bool is_title_row =
        std::next(each) != lines.end() && std::next(each)->parsed.kind == ParsedLine::Kind::TableRule;
    const bool has_subject = each->line.role == Line::Role::Prose &&
                             each->parsed.kind != ParsedLine::Kind::TableRule && !is_title_row;
    if (each->author == Author::User && has_subject) subjects.insert(subject_of(each->parsed));
  }
  for (const std::string& text : generated.lines) {
    const AuthoredLine fresh = new_line(text, Author::ThisSave);
    const std::string subject = subject_of(fresh.parsed);
    if (!subjects.insert(subject).second) continue;
    const auto earlier = std::find_if(place, lines.end(), [&](const AuthoredLine& each) {
      return each.author == Author::PreviousSave && subject_of(each.parsed) == subject;
    });
    if (earlier == lines.end()) {
      lines.insert(place, fresh);
    } else {
      *earlier = fresh;
      place = std::find_if(std::next(earlier), lines.end(), [](const AuthoredLine& each) {
        return each.author != Author::User || !is_indented(each.line);
      });
    }
  }
}

void remove_old_lines(Lines& lines) {
  for (auto line = lines.begin(); line != lines.end();) {
    if (line->author != Author::PreviousSave) {
      ++line;
      continue;
    }
    line = lines.erase(line);
    const bool follows_blank = line == lines.begin() || std::prev(line)->line.is_blank();
    if (follows_blank && line != lines.end() && line->line.is_blank()) line = lines.erase(line);
  }
}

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

void SectionMerger::fill(Section& section, const Term& heading, const GeneratedSection& generated) {
  Lines lines;
  for (Line& line : section.body) {
    ParsedLine parsed = line.parsed();
    const bool is_replaced_dash_row = !generated.lines.empty() && parsed.is_row_of_dashes();
    const Author author =
        take_if_generated(line, heading) || is_replaced_dash_row ? Author::PreviousSave : Author::User;
    lines.push_back({std::move(line), std::move(parsed), author});
  }
  write_lines(lines, generated);
  remove_old_lines(lines);

  section.body.clear();
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line != lines.begin() && !may_be_adjacent(*std::prev(line), *line)) section.body.emplace_back();
    if (line->author == Author::ThisSave) written_.insert(fingerprint_in(heading, line->parsed));
    section.body.push_back(line->line);
  }
  section.end_with_blank_line();
}

void SectionMerger::skip(const Section& section, const Term& heading) {
  for (const Line& line : section.body) {
    if (take_if_generated(line, heading)) written_.insert(fingerprint_in(heading, line.parsed()));
  }
}

bool SectionMerger::take_if_generated(const Line& line, const Term& heading) {
  if (line.role != Line::Role::Prose || line.is_blank()) return false;
  return !written_before_.extract(fingerprint_in(heading, line.parsed())).empty() ||
         (is_starter_ && line.parsed(term::kStatusLabels).is_starter_text());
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
