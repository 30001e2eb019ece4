#include "features/checkpoints/markdown.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/text/text.h"

namespace wi::checkpoints {
namespace {

constexpr std::string_view kDigits = "0123456789";

std::vector<std::string> cells_in(std::string_view row) {
  std::vector<std::string> cells;
  std::string cell;
  for (const char each : row.substr(1)) {
    if (each != '|') {
      cell += each;
    } else if (cell.ends_with('\\')) {
      cell.back() = '|';
    } else {
      cells.emplace_back(trim(cell));
      cell.clear();
    }
  }
  if (!trim(cell).empty() || cells.empty()) cells.emplace_back(trim(cell));
  return cells;
}

/// Removes a list marker from the start of `text`, and returns the kind of line that it makes.
ParsedLine::Kind take_list_marker(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of(kDigits), text.size());
  const std::string_view markers = digits > 0 ? ".)" : "-*+";
  const bool is_item = digits < text.size() && markers.find(text[digits]) != std::string_view::npos &&
                       trim(text.substr(digits + 1, 1)).empty();
  if (!is_item) return ParsedLine::Kind::Text;
  text = trim(text.substr(digits + 1));
  return digits > 0 ? ParsedLine::Kind::Numbered : ParsedLine::Kind::Bullet;
}

std::optional<bool> take_checkbox(std::string_view& text) {
  for (const std::string_view box : {"[ ]", "[]", "[x]", "[X]"}) {
    if (!text.starts_with(box)) continue;
    text = trim(text.substr(box.size()));
    return box[1] == 'x' || box[1] == 'X';
  }
  return std::nullopt;
}

/// Removes one of `labels` and its colon from the start of `text`. The colon may be of either width, and
/// inside or outside the bold markers.
const Term* take_label(std::string_view& text, std::span<const Term> labels) {
  const std::size_t colon = std::min(text.find(':'), text.find("："));
  const std::string_view name = text.substr(0, colon);
  const Term* const label = colon == std::string_view::npos ? nullptr : term_named(name, labels);
  if (label == nullptr) return nullptr;
  text = trim(text.substr(colon + (text[colon] == ':' ? 1 : std::string_view("：").size())));
  const std::size_t closing_stars = std::ranges::count(name, '*') == 2 && text.starts_with("**") ? 2 : 0;
  text = trim(text.substr(closing_stars));
  return label;
}

std::size_t leading_count(char character, std::string_view text) {
  return std::min(text.find_first_not_of(character), text.size());
}

/// Returns the backticks or tildes with which the line opens a code fence, or "" if it opens none.
std::string_view fence_opened_by(std::string_view text) {
  const std::size_t length = std::max(leading_count('`', text), leading_count('~', text));
  const bool is_span = text.starts_with('`') && text.find('`', length) != std::string_view::npos;
  return length >= 3 && !is_span ? text.substr(0, length) : "";
}

void mark_fences_and_comments(std::vector<Line>& lines) {
  // Remembering the markers that were never closed keeps each later one from searching to the end again.
  std::map<char, std::size_t> shortest_unclosed;
  for (auto first = lines.begin(); first != lines.end(); ++first) {
    const std::string_view text = trim(first->text);
    const std::string_view marker = text.starts_with("<!--") ? "<" : fence_opened_by(text);
    if (marker.empty() ||
        (shortest_unclosed.contains(marker[0]) && shortest_unclosed[marker[0]] <= marker.size()))
      continue;

    const bool is_comment = marker == "<";
    const auto last = std::find_if(is_comment ? first : first + 1, lines.end(), [&](const Line& line) {
      const std::string_view other = trim(line.text);
      return is_comment ? other.find("-->") != std::string_view::npos
                        : other.starts_with(marker) && leading_count(marker[0], other) == other.size();
    });
    if (last == lines.end()) {
      shortest_unclosed[marker[0]] = marker.size();
      continue;
    }
    for (auto line = first; line <= last; ++line)
      line->role = is_comment || line == first || line == last ? Line::Role::Hidden : Line::Role::Code;
    first = last;
  }
}

/// Returns 1 for a `#` heading, 2 for a `##` heading, and 0 for any other line.
int heading_level(const Line& line) {
  const std::string_view text = trim(line.text);
  const std::size_t level = leading_count('#', text);
  const bool is_heading = line.role == Line::Role::Prose && leading_count(' ', line.text) < 4 &&
                          (level == 2 || (level == 1 && trim(text.substr(1, 1)).empty()));
  return is_heading ? static_cast<int>(level) : 0;
}

bool says_something(const ParsedLine& parsed) {
  const bool is_break = parsed.kind == ParsedLine::Kind::Text && parsed.label == nullptr &&
                        parsed.text.find_first_not_of("-*_") == std::string::npos;
  return parsed.kind != ParsedLine::Kind::Blank && !is_break && !parsed.is_placeholder();
}

Section new_section(int level, const std::string& title) {
  return {Line{std::string(static_cast<std::size_t>(level), '#') + ' ' + title}, level, title, {Line{}}};
}

}  // namespace

ParsedLine ParsedLine::parse(std::string_view line, std::span<const Term> labels) {
  const std::string collapsed = on_one_line(line);
  if (collapsed.empty()) return {};
  if (collapsed.starts_with('|')) {
    const bool is_rule =
        collapsed.find_first_not_of("|-: ") == std::string::npos && collapsed.find("--") != std::string::npos;
    std::vector<std::string> cells = cells_in(collapsed);
    return {.kind = is_rule ? Kind::TableRule : Kind::Row, .text = cells.front(), .cells = std::move(cells)};
  }

  std::string_view text = collapsed;
  ParsedLine parsed{take_list_marker(text)};
  if (parsed.is_item()) parsed.is_ticked = take_checkbox(text);
  parsed.label = take_label(text, labels);
  parsed.text = text;
  return parsed;
}

bool ParsedLine::is_row_of_dashes() const {
  return kind == Kind::Row &&
         std::ranges::all_of(cells, [](const std::string& cell) { return cell.empty() || cell == "-"; });
}

bool ParsedLine::is_placeholder() const {
  if (kind == Kind::Code) return false;
  if (kind == Kind::Row) return is_row_of_dashes();
  const bool is_bracketed =
      text.starts_with('[') && text.find(']') == text.size() - 1 && text.find("TODO-") == std::string::npos;
  const bool lists_phases =
      label != nullptr && label->key == term::kPhase.key && text.find('|') != std::string::npos;
  return is_bracketed || lists_phases || text == "First next action" || text == "Second next action";
}

bool ParsedLine::is_starter_text() const {
  const bool says_no_blockers =
      label != nullptr && label->key == term::kBlockers.key && term::kNone.matches(text);
  return is_placeholder() || says_no_blockers || (kind == Kind::Text && term::kLeadIn.matches(text));
}

std::string ParsedLine::plain(Language language) const {
  if (kind == Kind::Code) return "    " + text;
  if (kind == Kind::Row) {
    std::vector<std::string> rest(cells.begin() + 1, cells.end());
    std::erase(rest, "");
    return fmt::format("- {}{}{}", text, rest.empty() ? "" : ": ", fmt::join(rest, ", "));
  }
  const char* const box = !is_ticked ? "" : (*is_ticked ? "[x] " : "[ ] ");
  return fmt::format("{}{}{}", is_item() ? "- " : "", box,
                     unescaped(label != nullptr ? label->label_for(text, language) : text));
}

std::string escaped(std::string_view text) {
  const std::string line = printable(on_one_line(text));
  const std::size_t first_non_digit = line.find_first_not_of(kDigits);
  const bool starts_fence = line.starts_with("```") || line.starts_with("~~~");
  std::string safe;
  for (std::size_t index = 0; index < line.size(); ++index) {
    const char each = line[index];
    const std::string_view markers = index > 0 ? ".)" : "#>-+*=_|[";
    const bool starts_block =
        index == first_non_digit && (markers.find(each) != std::string_view::npos || starts_fence);
    if (starts_block || each == '<' || (each == '[' && safe.ends_with('!')) ||
        (each == '>' && safe.ends_with("--"))) {
      const std::size_t backslashes = safe.size() - (safe.find_last_not_of('\\') + 1);
      if (backslashes % 2 == 0) safe += '\\';
    }
    safe += each;
  }
  return safe;
}

std::string unescaped(std::string_view text) {
  const std::size_t first_non_digit = text.find_first_not_of(kDigits);
  std::string plain;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const std::string_view markers = index == first_non_digit ? "#>-+*=_|[.)`~<" : "<[>";
    const bool is_escape = text[index] == '\\' && index + 1 < text.size() &&
                           markers.find(text[index + 1]) != std::string_view::npos;
    if (!is_escape) plain += text[index];
  }
  return plain;
}

std::string code_span(std::string_view text) {
  std::string code = printable(on_one_line(text));
  for (std::size_t at = code.find("-->"); at != std::string::npos; at = code.find("-->", at))
    code.insert(at + 2, " ");
  std::string ticks = "`";
  while (code.find(ticks) != std::string::npos) ticks += '`';
  return ticks.size() == 1 ? ticks + code + ticks : fmt::format("{0} {1} {0}", ticks, code);
}

std::string row_of(const std::vector<std::string>& cells) {
  std::string row = "|";
  for (const std::string& cell : cells) {
    row += ' ';
    for (const char each : cell) row += each == '|' ? std::string("\\|") : std::string(1, each);
    row += cell.empty() ? "|" : " |";
  }
  return row;
}

std::vector<std::string> table_head(std::span<const Term> columns, Language language) {
  std::vector<std::string> titles;
  for (const Term& column : columns) titles.push_back(column.in(language));
  return {row_of(titles), row_of(std::vector<std::string>(columns.size(), "---"))};
}

bool starts_with_day(std::string_view text) {
  return matches_glob(std::string(text.substr(0, 10)), "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]");
}

bool Line::is_blank() const {
  return role == Role::Prose && trim(text).empty();
}

ParsedLine Line::parsed(std::span<const Term> labels) const {
  return role == Role::Prose ? ParsedLine::parse(text, labels) : ParsedLine{ParsedLine::Kind::Code, text};
}

std::vector<const Line*> Section::content_lines() const {
  std::vector<const Line*> lines;
  for (const Line& line : body) {
    const ParsedLine parsed = line.parsed(term::kStatusLabels);
    if (parsed.kind == ParsedLine::Kind::TableRule && term::kFiles.matches(title)) {
      if (!lines.empty() && lines.back()->parsed().kind == ParsedLine::Kind::Row) lines.pop_back();
    } else if (line.role == Line::Role::Hidden ? !fence_opened_by(trim(line.text)).empty()
                                               : says_something(parsed)) {
      lines.push_back(&line);
    }
  }
  return lines;
}

std::vector<ParsedLine> Section::parsed_lines(std::span<const Term> labels) const {
  std::vector<ParsedLine> lines;
  for (const Line& line : body) {
    ParsedLine parsed = line.parsed(labels);
    if (parsed.kind == ParsedLine::Kind::TableRule) {
      if (!lines.empty() && lines.back().kind == ParsedLine::Kind::Row) lines.pop_back();
    } else if (line.role != Line::Role::Hidden && says_something(parsed)) {
      lines.push_back(std::move(parsed));
    }
  }
  return lines;
}

std::optional<std::size_t> Section::table_rule() const {
  for (std::size_t index = 1; index < body.size(); ++index) {
    if (body[index].parsed().kind == ParsedLine::Kind::TableRule &&
        body[index - 1].parsed().kind == ParsedLine::Kind::Row)
      return index;
  }
  return std::nullopt;
}

void Section::end_with_blank_line() {
  if (body.empty() ? heading.has_value() : !body.back().is_blank()) body.emplace_back();
}

Document::Document(std::string_view bytes, const std::function<bool(std::string_view)>& consume)
    : sections(1), has_byte_order_mark_(bytes.starts_with(kByteOrderMark)) {
  if (has_byte_order_mark_) bytes.remove_prefix(kByteOrderMark.size());
  std::vector<Line> lines;
  for (std::string_view text : lines_of(bytes)) {
    const bool is_crlf = text.ends_with('\r');
    const bool is_unended = !is_crlf && text.end() == bytes.end();
    if (is_crlf) text.remove_suffix(1);
    if (!consume || !consume(text))
      lines.push_back({std::string(text), is_unended ? std::nullopt : std::optional(is_crlf)});
  }
  is_mostly_crlf_ = 2 * std::ranges::count(bytes, '\r') > std::ranges::count(bytes, '\n');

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
    bytes.append(line.text).append(line.is_crlf.value_or(is_mostly_crlf_) ? "\r\n" : "\n");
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
  int chinese_minus_english = 0;
  std::optional<Language> first;
  for (const Section& section : sections) {
    const Term* const known = title.matches(section.title) ? &title : term_named(section.title, terms);
    if (known == nullptr) continue;
    const std::optional<Language> language = known->language_of(section.title);
    chinese_minus_english += language == Language::Chinese ? 1 : -1;
    if (!first) first = language;
  }
  if (chinese_minus_english == 0) return first;
  return chinese_minus_english > 0 ? Language::Chinese : Language::English;
}

const Section* Document::find(const Term& heading) const {
  const auto found =
      std::ranges::find_if(sections, [&](const Section& each) { return heading.matches(each.title); });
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
