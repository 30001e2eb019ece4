#include "features/checkpoints/merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <list>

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

}  // namespace wi::checkpoints
