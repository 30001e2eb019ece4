#include "features/checkpoints/merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <list>

#include "features/checkpoints/stamp.h"

namespace wi::checkpoints {
namespace {

enum class Author : std::uint8_t { Someone, UsBefore, UsNow };

struct Authored {
  Line line;
  Note note;
  Author author = Author::Someone;
};

using Lines = std::list<Authored>;

Authored new_line(const std::string& text, Author author) {
  Line line{text};
  Note note = line.note();
  return {std::move(line), std::move(note), author};
}

/// A formatter may renumber a list, change its bullets and pad a table.
std::string fingerprint_in(const Term& heading, const Note& note) {
  const char* const box = !note.is_ticked ? "" : (*note.is_ticked ? "[x]" : "[]");
  return fingerprint_of(fmt::format("{}:{}{}|{}", heading.key, box, note.text, fmt::join(note.cells, "|")));
}

/// The same for two lines about one thing: a step whether it is ticked or not, a file whatever its notes.
std::string subject_of(const Note& note) {
  std::string text = note.text;
  std::erase(text, '`');
  return fingerprint_of(text);
}

bool is_indented(const Line& line) {
  return !line.is_blank() && (line.text.starts_with("  ") || line.text.starts_with('\t'));
}

bool may_touch(const Authored& above, const Authored& below) {
  using enum Note::Kind;
  const auto is_of_table = [](const Note& note) { return note.kind == Row || note.kind == TableRule; };
  if (above.note.kind == Blank || below.note.kind == Blank ||
      (above.author == Author::UsNow) == (below.author == Author::UsNow))
    return true;
  if (is_of_table(above.note) || is_of_table(below.note))
    return is_of_table(above.note) && is_of_table(below.note);
  return below.note.is_item() || (above.note.is_item() && is_indented(below.line));
}

Lines::iterator place_to_begin(Lines& lines, const Filling& filling) {
  const auto first_of_ours = std::ranges::find(lines, Author::UsBefore, &Authored::author);
  const auto start = std::ranges::find_if(lines, [](const Authored& each) { return !each.line.is_blank(); });
  const auto usual =
      first_of_ours != lines.end() ? first_of_ours : (start != lines.end() ? start : lines.begin());
  if (filling.lines.empty()) return usual;
  // Steps go under their lead-in, whoever wrote that.
  const bool is_lead_in = usual != lines.end() && usual->author == Author::Someone &&
                          usual->note.kind == Note::Kind::Text && term::kLeadIn.names(usual->note.text);
  if (filling.table_head.empty())
    return is_lead_in && term::kLeadIn.names(filling.lines.front()) ? std::next(usual) : usual;

  const auto rule =
      std::ranges::find(lines, Note::Kind::TableRule, [](const Authored& each) { return each.note.kind; });
  if (rule != lines.end()) return std::next(rule);
  if (usual != lines.begin() && !std::prev(usual)->line.is_blank()) lines.insert(usual, Authored{});
  for (const std::string& head : filling.table_head) lines.insert(usual, new_line(head, Author::Someone));
  return usual;
}

/// A line that we write again keeps its place, and so the notes that someone has put under it.
void write_lines(Lines& lines, const Filling& filling) {
  auto place = place_to_begin(lines, filling);
  std::set<std::string> said;
  for (auto each = lines.begin(); each != lines.end(); ++each) {
    const bool is_title_row =
        std::next(each) != lines.end() && std::next(each)->note.kind == Note::Kind::TableRule;
    const bool says_something =
        each->line.role == Line::Role::Prose && each->note.kind != Note::Kind::TableRule && !is_title_row;
    if (each->author == Author::Someone && says_something) said.insert(subject_of(each->note));
  }
  for (const std::string& text : filling.lines) {
    const Authored ours = new_line(text, Author::UsNow);
    const std::string subject = subject_of(ours.note);
    if (!said.insert(subject).second) continue;
    const auto earlier = std::find_if(place, lines.end(), [&](const Authored& each) {
      return each.author == Author::UsBefore && subject_of(each.note) == subject;
    });
    if (earlier == lines.end()) {
      lines.insert(place, ours);
    } else {
      *earlier = ours;
      place = std::find_if(std::next(earlier), lines.end(), [](const Authored& each) {
        return each.author != Author::Someone || !is_indented(each.line);
      });
    }
  }
}

void remove_old_lines(Lines& lines) {
  for (auto line = lines.begin(); line != lines.end();) {
    if (line->author != Author::UsBefore) {
      ++line;
      continue;
    }
    line = lines.erase(line);
    const bool follows_blank = line == lines.begin() || std::prev(line)->line.is_blank();
    if (follows_blank && line != lines.end() && line->line.is_blank()) line = lines.erase(line);
  }
}

}  // namespace

void Merge::fill(Section& section, const Term& heading, const Filling& filling) {
  Lines lines;
  for (Line& line : section.body) {
    Note note = line.note();
    const bool gives_way = !filling.lines.empty() && note.is_row_of_dashes();
    const Author author = claim(line, heading) || gives_way ? Author::UsBefore : Author::Someone;
    lines.push_back({std::move(line), std::move(note), author});
  }
  write_lines(lines, filling);
  remove_old_lines(lines);

  section.body.clear();
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line != lines.begin() && !may_touch(*std::prev(line), *line)) section.body.emplace_back();
    if (line->author == Author::UsNow) written_.insert(fingerprint_in(heading, line->note));
    section.body.push_back(line->line);
  }
  section.end_with_blank_line();
}

void Merge::pass_over(const Section& section, const Term& heading) {
  for (const Line& line : section.body) {
    if (claim(line, heading)) written_.insert(fingerprint_in(heading, line.note()));
  }
}

bool Merge::claim(const Line& line, const Term& heading) {
  if (line.role != Line::Role::Prose || line.is_blank()) return false;
  return !written_before_.extract(fingerprint_in(heading, line.note())).empty() ||
         (is_starter_ && line.note(term::kStatusLabels).is_of_starter());
}

}  // namespace wi::checkpoints
