#include "features/checkpoints/document.h"

#include <algorithm>
#include <map>

#include "base/text/text.h"

namespace wi::checkpoints {
namespace {

std::size_t run_of(char mark, std::string_view text) {
  return std::min(text.find_first_not_of(mark), text.size());
}

/// "```" or the like, if the line opens a fence.
std::string_view fence_opened_by(std::string_view text) {
  const std::size_t length = std::max(run_of('`', text), run_of('~', text));
  const bool is_span = text.starts_with('`') && text.find('`', length) != std::string_view::npos;
  return length >= 3 && !is_span ? text.substr(0, length) : "";
}

void mark_fences_and_comments(std::vector<Line>& lines) {
  std::map<char, std::size_t> shortest_unclosed;  // so that many openings do not each search to the end
  for (auto first = lines.begin(); first != lines.end(); ++first) {
    const std::string_view text = trim(first->text);
    const std::string_view opening = text.starts_with("<!--") ? "<" : fence_opened_by(text);
    if (opening.empty() ||
        (shortest_unclosed.contains(opening[0]) && shortest_unclosed[opening[0]] <= opening.size()))
      continue;

    const bool is_comment = opening == "<";
    const auto last = std::find_if(is_comment ? first : first + 1, lines.end(), [&](const Line& line) {
      const std::string_view other = trim(line.text);
      return is_comment ? other.find("-->") != std::string_view::npos
                        : other.starts_with(opening) && run_of(opening[0], other) == other.size();
    });
    if (last == lines.end()) {
      shortest_unclosed[opening[0]] = opening.size();
      continue;
    }
    for (auto line = first; line <= last; ++line)
      line->role = is_comment || line == first || line == last ? Line::Role::Hidden : Line::Role::Code;
    first = last;
  }
}

/// 0 unless it is a `#` or `##` heading.
int heading_level(const Line& line) {
  const std::string_view text = trim(line.text);
  const std::size_t level = run_of('#', text);
  const bool is_heading = line.role == Line::Role::Prose && run_of(' ', line.text) < 4 &&
                          (level == 2 || (level == 1 && trim(text.substr(1, 1)).empty()));
  return is_heading ? static_cast<int>(level) : 0;
}

Section new_section(int level, const std::string& title) {
  return {Line{std::string(static_cast<std::size_t>(level), '#') + ' ' + title}, level, title, {Line{}}};
}

}  // namespace

bool Line::is_blank() const {
  return role == Role::Prose && trim(text).empty();
}

Note Line::note(std::span<const Term> labels) const {
  return role == Role::Prose ? Note::of(text, labels) : Note{Note::Kind::Code, text};
}

std::vector<Note> Section::notes(std::span<const Term> labels) const {
  std::vector<Note> notes;
  for (const Line& line : body) {
    Note note = line.note(labels);
    const bool is_break = note.kind == Note::Kind::Text && note.label == nullptr &&
                          note.text.find_first_not_of("-*_") == std::string::npos;
    if (note.kind == Note::Kind::TableRule) {
      if (!notes.empty() && notes.back().kind == Note::Kind::Row) notes.pop_back();
    } else if (line.role != Line::Role::Hidden && !line.is_blank() && !is_break && !note.is_placeholder()) {
      notes.push_back(std::move(note));
    }
  }
  return notes;
}

std::optional<std::size_t> Section::table_rule() const {
  for (std::size_t index = 1; index < body.size(); ++index) {
    if (body[index].note().kind == Note::Kind::TableRule && body[index - 1].note().kind == Note::Kind::Row)
      return index;
  }
  return std::nullopt;
}

void Section::end_with_blank_line() {
  if (body.empty() ? heading.has_value() : !body.back().is_blank()) body.emplace_back();
}

Document::Document(std::string_view bytes, const std::function<bool(std::string_view)>& takes)
    : sections(1), has_byte_order_mark_(bytes.starts_with(kByteOrderMark)) {
  if (has_byte_order_mark_) bytes.remove_prefix(kByteOrderMark.size());
  std::vector<Line> lines;
  for (std::string_view text : lines_of(bytes)) {
    const bool has_return = text.ends_with('\r');
    const bool is_unended = !has_return && text.end() == bytes.end();
    if (has_return) text.remove_suffix(1);
    if (!takes || !takes(text))
      lines.push_back({std::string(text), is_unended ? std::nullopt : std::optional(has_return)});
  }
  has_mostly_returns_ = 2 * std::ranges::count(bytes, '\r') > std::ranges::count(bytes, '\n');

  mark_fences_and_comments(lines);
  for (Line& line : lines) {
    if (const int level = heading_level(line); level > 0) {
      std::string title = on_one_line(trim(line.text).substr(static_cast<std::size_t>(level)));
      sections.push_back({std::move(line), level, std::move(title)});
    } else {
      sections.back().body.push_back(std::move(line));
    }
  }
}

std::string Document::bytes() const {
  std::string bytes(has_byte_order_mark_ ? kByteOrderMark : "");
  const auto add = [&](const Line& line) {
    bytes.append(line.text).append(line.has_return.value_or(has_mostly_returns_) ? "\r\n" : "\n");
  };
  for (const Section& section : sections) {
    if (section.heading) add(*section.heading);
    std::ranges::for_each(section.body, add);
  }
  return bytes;
}

bool Document::is_blank() const {
  return sections.size() == 1 && std::ranges::all_of(sections.front().body, &Line::is_blank);
}

std::optional<Language> Document::language(const Term& title, std::span<const Term> terms) const {
  int lead_of_chinese = 0;
  std::optional<Language> first;
  for (const Section& section : sections) {
    const Term* const known = title.names(section.title) ? &title : term_named(section.title, terms);
    if (known == nullptr) continue;
    const std::optional<Language> its = known->language_of(section.title);
    lead_of_chinese += its == Language::Chinese ? 1 : -1;
    if (!first) first = its;
  }
  if (lead_of_chinese == 0) return first;
  return lead_of_chinese > 0 ? Language::Chinese : Language::English;
}

const Section* Document::find(const Term& heading) const {
  const auto found =
      std::ranges::find_if(sections, [&](const Section& each) { return heading.names(each.title); });
  return found == sections.end() ? nullptr : &*found;
}

Section& Document::find_or_add(const Term& heading, std::span<const Term> order, Language language) {
  if (const Section* const found = find(heading))
    return sections[static_cast<std::size_t>(found - sections.data())];
  auto place = sections.end();
  for (const Term& earlier : order) {
    if (earlier.key == heading.key) break;
    if (const Section* const found = find(earlier)) place = sections.begin() + (found - sections.data()) + 1;
  }
  (place - 1)->end_with_blank_line();
  return *sections.insert(place, new_section(2, heading.in(language)));
}

Section& Document::append(int level, const std::string& title) {
  sections.back().end_with_blank_line();
  return sections.emplace_back(new_section(level, title));
}

}  // namespace wi::checkpoints
