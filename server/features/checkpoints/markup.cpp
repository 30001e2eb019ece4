#include "features/checkpoints/markup.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text/glob.h"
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

/// Takes a list's mark off `text`.
Note::Kind take_mark(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of(kDigits), text.size());
  const std::string_view marks = digits > 0 ? ".)" : "-*+";
  const bool is_item = digits < text.size() && marks.find(text[digits]) != std::string_view::npos &&
                       trim(text.substr(digits + 1, 1)).empty();
  if (!is_item) return Note::Kind::Text;
  text = trim(text.substr(digits + 1));
  return digits > 0 ? Note::Kind::Numbered : Note::Kind::Bullet;
}

std::optional<bool> take_checkbox(std::string_view& text) {
  for (const std::string_view box : {"[ ]", "[]", "[x]", "[X]"}) {
    if (!text.starts_with(box)) continue;
    text = trim(text.substr(box.size()));
    return box[1] == 'x' || box[1] == 'X';
  }
  return std::nullopt;
}

/// The colon may be of either width, and inside the bold marks or outside.
const Term* take_label(std::string_view& text, std::span<const Term> labels) {
  const std::size_t colon = std::min(text.find(':'), text.find("："));
  const std::string_view name = text.substr(0, colon);
  const Term* const label = colon == std::string_view::npos ? nullptr : term_named(name, labels);
  if (label == nullptr) return nullptr;
  text = trim(text.substr(colon + (text[colon] == ':' ? 1 : std::string_view("：").size())));
  const std::size_t open_marks = std::ranges::count(name, '*') == 2 && text.starts_with("**") ? 2 : 0;
  text = trim(text.substr(open_marks));
  return label;
}

}  // namespace

Note Note::of(std::string_view line, std::span<const Term> labels) {
  const std::string collapsed = on_one_line(line);
  if (collapsed.empty()) return {};
  if (collapsed.starts_with('|')) {
    const bool is_rule =
        collapsed.find_first_not_of("|-: ") == std::string::npos && collapsed.find("--") != std::string::npos;
    std::vector<std::string> cells = cells_in(collapsed);
    return {.kind = is_rule ? Kind::TableRule : Kind::Row, .text = cells.front(), .cells = std::move(cells)};
  }

  std::string_view text = collapsed;
  Note note{take_mark(text)};
  if (note.is_item()) note.is_ticked = take_checkbox(text);
  note.label = take_label(text, labels);
  note.text = text;
  return note;
}

bool Note::is_row_of_dashes() const {
  return kind == Kind::Row &&
         std::ranges::all_of(cells, [](const std::string& cell) { return cell.empty() || cell == "-"; });
}

bool Note::is_placeholder() const {
  if (kind == Kind::Code) return false;
  if (kind == Kind::Row) return is_row_of_dashes();
  const bool is_bracketed =
      text.starts_with('[') && text.find(']') == text.size() - 1 && text.find("TODO-") == std::string::npos;
  const bool lists_phases =
      label != nullptr && label->key == term::kPhase.key && text.find('|') != std::string::npos;
  return is_bracketed || lists_phases || text == "First next action" || text == "Second next action";
}

bool Note::is_of_starter() const {
  const bool is_clear = label != nullptr && label->key == term::kBlockers.key && term::kNone.names(text);
  return is_placeholder() || is_clear || (kind == Kind::Text && term::kLeadIn.names(text));
}

std::string Note::plain(Language language) const {
  if (kind == Kind::Code) return "    " + text;
  if (kind == Kind::Row) {
    std::vector<std::string> rest(cells.begin() + 1, cells.end());
    std::erase(rest, "");
    return fmt::format("- {}{}{}", text, rest.empty() ? "" : ": ", fmt::join(rest, ", "));
  }
  const char* const box = !is_ticked ? "" : (*is_ticked ? "[x] " : "[ ] ");
  return fmt::format("{}{}{}", is_item() ? "- " : "", box,
                     unescaped(label != nullptr ? label->labelling(text, language) : text));
}

std::string escaped(std::string_view text) {
  const std::string line = printable(on_one_line(text));
  const std::size_t first_mark = line.find_first_not_of(kDigits);
  const bool starts_fence = line.starts_with("```") || line.starts_with("~~~");
  std::string safe;
  for (std::size_t index = 0; index < line.size(); ++index) {
    const char each = line[index];
    const std::string_view marks = index > 0 ? ".)" : "#>-+*=_|[";
    const bool starts_block =
        index == first_mark && (marks.find(each) != std::string_view::npos || starts_fence);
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
  const std::size_t first_mark = text.find_first_not_of(kDigits);
  std::string plain;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const std::string_view marks = index == first_mark ? "#>-+*=_|[.)`~<" : "<[>";
    const bool is_escape = text[index] == '\\' && index + 1 < text.size() &&
                           marks.find(text[index + 1]) != std::string_view::npos;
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

}  // namespace wi::checkpoints
