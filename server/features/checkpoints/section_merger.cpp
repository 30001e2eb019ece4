#include "features/checkpoints/section_merger.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <list>
#include <set>

#include "features/checkpoints/budgeted_text.h"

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

/// Returns the place after the line at `place`, and after the notes that someone has indented under it.
Lines::iterator after_item(Lines& lines, Lines::iterator place) {
  return std::find_if(std::next(place), lines.end(), [](const AuthoredLine& each) {
    return each.author != Author::User || !is_indented(each.line);
  });
}

/// Returns where the first generated line goes, and adds a table's head if that is missing.
Lines::iterator insertion_point(Lines& lines, const GeneratedSection& generated) {
  auto place = std::ranges::find(lines, Author::PreviousSave, &AuthoredLine::author);
  if (place == lines.end()) {
    // The first generated lines follow people's own, whose numbers then stay as they are.
    while (place != lines.begin() && std::prev(place)->line.is_blank()) --place;
  }
  if (generated.lines.empty() || generated.table_head.empty()) return place;

  const auto rule = std::ranges::find(lines, ParsedLine::Kind::TableRule,
                                      [](const AuthoredLine& each) { return each.parsed.kind; });
  if (rule != lines.end()) return std::next(rule);
  if (place != lines.begin() && !std::prev(place)->line.is_blank()) lines.insert(place, AuthoredLine{});
  for (const std::string& head : generated.table_head) lines.insert(place, new_line(head, Author::User));
  return place;
}

/// Knows what people have written in a section, so that a save does not say the same thing a second time.
class UsersLines {
 public:
  UsersLines(const Lines& lines, const Term& heading,
             const std::function<bool(const Line&)>& is_of_other_work)
      : heading_(heading),
        has_generated_line_(std::ranges::count(lines, Author::PreviousSave, &AuthoredLine::author) > 0) {
    for (auto each = lines.begin(); each != lines.end(); ++each) {
      const bool is_head =
          each->parsed.kind == ParsedLine::Kind::TableRule ||
          (std::next(each) != lines.end() && std::next(each)->parsed.kind == ParsedLine::Kind::TableRule);
      if (each->author != Author::User || each->line.role != Line::Role::Prose || each->line.is_blank() ||
          is_head)
        continue;
      subjects_.insert(subject_of(each->parsed));
      if (!is_of_other_work(each->line)) lines_.push_back(each->line.parsed(term::kStatusLabels));
    }
  }

  /// Returns false if `fresh` would repeat or contradict a line that is there.
  bool admit(const AuthoredLine& fresh) {
    if (!subjects_.insert(subject_of(fresh.parsed)).second) return false;
    if (heading_.key == term::kActiveTask.key) {
      return has_generated_line_ || std::ranges::all_of(lines_, [](const ParsedLine& own) {
               return own.is_placeholder() || is_warning(own);
             });
    }
    if (heading_.key != term::kStatus.key) return true;
    const ParsedLine status = fresh.line.parsed(term::kStatusLabels);
    return std::ranges::none_of(lines_, [&](const ParsedLine& own) {
      // A line with no label may be a blocker in the person's own words.
      return own.label == nullptr ? status.is_starter_text()
                                  : own.label == status.label && !own.is_starter_text();
    });
  }

 private:
  /// A warning that stands alone under the task's heading does not say what the task is.
  static bool is_warning(const ParsedLine& own) {
    return states_a_rule(own.text.substr(0, own.text.find(' ', own.text.find(' ') + 1) + 1));
  }

  const Term& heading_;
  bool has_generated_line_;
  std::set<std::string> subjects_;
  std::vector<ParsedLine> lines_;
};

/// Puts `fresh` at `place`, or where it stood before, and returns the place for the next line. A line that
/// keeps its place also keeps the notes that someone has put under it.
Lines::iterator write_line(Lines& lines, Lines::iterator place, const Term& heading, AuthoredLine fresh,
                           bool keeps_order) {
  const auto earlier =
      std::find_if(keeps_order ? lines.begin() : place, lines.end(), [&](const AuthoredLine& each) {
        return each.author == Author::PreviousSave && subject_of(each.parsed) == subject_of(fresh.parsed);
      });
  if (earlier == lines.end()) {
    lines.insert(place, std::move(fresh));
    return place;
  }
  if (line_fingerprint(heading, earlier->parsed) != line_fingerprint(heading, fresh.parsed))
    *earlier = std::move(fresh);
  earlier->author = Author::ThisSave;
  return after_item(lines, earlier);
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

/// Numbers each list that has a generated item from 1.
void renumber(Lines& lines) {
  std::vector<AuthoredLine*> list;
  const auto finish_list = [&] {
    const bool has_generated = std::ranges::count(list, Author::ThisSave, &AuthoredLine::author) > 0;
    for (std::size_t index = 0; has_generated && index < list.size(); ++index) {
      std::string& text = list[index]->line.text;
      text.replace(0, text.find_first_not_of("0123456789"), std::to_string(index + 1));
    }
    list.clear();
  };
  for (AuthoredLine& each : lines) {
    if (each.line.is_blank() || each.line.text.starts_with(' ') || each.line.text.starts_with('\t')) continue;
    if (each.parsed.kind == ParsedLine::Kind::Numbered) {
      list.push_back(&each);
    } else {
      finish_list();
    }
  }
  finish_list();
}

}  // namespace

std::string line_fingerprint(const Term& heading, const ParsedLine& parsed) {
  const char* const box = !parsed.is_ticked ? "" : (*parsed.is_ticked ? "[x]" : "[]");
  return fingerprint_of(
      fmt::format("{}:{}{}|{}", heading.key, box, parsed.text, fmt::join(parsed.cells, "|")));
}

SectionMerger::SectionMerger(const Stamp& stamp, bool is_starter)
    : is_order_known_(stamp.is_ordered), is_starter_(is_starter) {
  for (const std::string& line : stamp.lines) written_before_.emplace(line, written_before_.size());
}

void SectionMerger::fill(Section& section, const Term& heading, const GeneratedSection& generated,
                         const std::function<bool(const Line&)>& is_of_other_work) {
  Lines lines;
  std::vector<std::size_t> positions;
  std::set<std::string> present;
  for (Line& line : section.body) {
    ParsedLine parsed = line.parsed();
    const std::optional<std::size_t> position = take_written(line, heading);
    if (position) positions.push_back(*position);
    present.insert(line_fingerprint(heading, parsed));
    const bool is_replaced =
        position || is_starter_text(line) || (!generated.lines.empty() && parsed.is_row_of_dashes());
    lines.push_back({std::move(line), std::move(parsed), is_replaced ? Author::PreviousSave : Author::User});
  }
  const bool keeps_order = !is_order_known_ || !std::ranges::is_sorted(positions);

  auto place = insertion_point(lines, generated);
  UsersLines users_lines(lines, heading, is_of_other_work);
  for (const std::string& text : generated.lines) {
    AuthoredLine fresh = new_line(text, Author::ThisSave);
    const std::string fingerprint = line_fingerprint(heading, fresh.parsed);
    const bool was_deleted = !present.contains(fingerprint) && !written_before_.extract(fingerprint).empty();
    if (!users_lines.admit(fresh) && !was_deleted) continue;
    written_.push_back(fingerprint);
    if (!was_deleted) place = write_line(lines, place, heading, std::move(fresh), keeps_order);
  }
  remove_old_lines(lines);
  renumber(lines);

  section.body.clear();
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line != lines.begin() && !may_be_adjacent(*std::prev(line), *line)) section.body.emplace_back();
    section.body.push_back(line->line);
  }
  section.end_with_blank_line();
}

void SectionMerger::skip(const Section& section, const Term& heading, const GeneratedSection& generated) {
  std::map<std::size_t, std::string> by_position;
  const auto keep = [&](const Line& line) {
    if (const std::optional<std::size_t> position = take_written(line, heading))
      by_position.emplace(*position, line_fingerprint(heading, line.parsed()));
  };
  std::ranges::for_each(section.body, keep);
  // A line that someone has deleted must stay in the stamp, or it would come back.
  for (const std::string& text : generated.lines) keep(Line{text});
  for (const auto& [position, fingerprint] : by_position) written_.push_back(fingerprint);
  for (const Line& line : section.body) {
    if (is_starter_text(line)) written_.push_back(line_fingerprint(heading, line.parsed()));
  }
}

std::optional<std::size_t> SectionMerger::take_written(const Line& line, const Term& heading) {
  if (line.role != Line::Role::Prose || line.is_blank()) return std::nullopt;
  const auto found = written_before_.extract(line_fingerprint(heading, line.parsed()));
  return found.empty() ? std::nullopt : std::optional(found.mapped());
}

bool SectionMerger::is_starter_text(const Line& line) const {
  return is_starter_ && line.role == Line::Role::Prose && !line.is_blank() &&
         line.parsed(term::kStatusLabels).is_starter_text();
}

}  // namespace wi::checkpoints
