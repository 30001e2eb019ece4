#include "features/checkpoints/landmarks.h"

#include <algorithm>
#include <array>

#include "base/text/text.h"

namespace wi::checkpoints {
namespace {

std::vector<Term> columns_of(const Term& section) {
  if (section.key == term::kPatterns.key)
    return {{"", "Pattern", "模式"}, term::kExampleLocation, term::kNotes};
  if (section.key == term::kGotchas.key) return {term::kLocation, {"", "Issue", "问题"}, term::kNotes};
  return {term::kLocation, {"", "Purpose", "目的"}};
}

std::size_t location_column(const Section& section, std::size_t rule) {
  const std::vector<std::string> titles = section.body[rule - 1].parsed().cells;
  const auto found = std::ranges::find_if(titles, [](const std::string& title) {
    return term::kLocation.matches(title) || term::kExampleLocation.matches(title);
  });
  return found == titles.end() ? 0 : static_cast<std::size_t>(found - titles.begin());
}

/// Extracts the path from a cell that is "`path`", "[text](path)" or the bare path.
std::string_view location_in(std::string_view cell) {
  const std::size_t target = cell.find("](");
  if (target != std::string_view::npos && cell.ends_with(')'))
    return cell.substr(target + 2, cell.size() - target - 3);
  const std::size_t start = cell.starts_with('`') ? std::min(cell.find_first_not_of('`'), cell.size()) : 0;
  return trim(cell.substr(start, start > 0 ? cell.find('`', start) - start : std::string_view::npos));
}

/// True for a row that the convention's starter file comes with. Those name a purpose and no location, except
/// for one about tests/, a folder that may not exist.
bool is_starter_row(const Landmark& row) {
  if (row.location == "tests/") return row.is_missing && row.purpose == "Test files";
  const bool needs_location = row.section != nullptr && columns_of(*row.section).size() == 2;
  return needs_location && row.location == "-";
}

/// Returns the index of the rule of the section's table. It adds an empty table if there is none.
std::size_t ensure_table(Section& section, const Term& heading, Language language) {
  if (!section.table_rule()) {
    section.end_with_blank_line();
    for (std::string& line : table_head(columns_of(heading), language))
      section.body.push_back({std::move(line)});
    section.end_with_blank_line();
  }
  return section.table_rule().value();
}

}  // namespace

bool is_missing_location(const RootFolder& workspace, std::string_view location) {
  const auto exists = [&](std::string_view as_given) {
    std::string path(as_given);
    std::ranges::replace(path, '\\', '/');
    return std::holds_alternative<ResolvedPath>(
        resolve_beneath(workspace, workspace.relative_path_of(path).value_or(path)));
  };
  const std::string_view file =
      trim(location.substr(0, std::min(location.find_first_of(":#"), location.find("："))));
  const bool is_pattern = location.find_first_of("*{") != std::string_view::npos ||
                          location.find("://") != std::string_view::npos;
  const bool is_prose =
      file.find(' ') != std::string_view::npos && file.find_first_of("/.") == std::string_view::npos;
  return !file.empty() && file != "-" && !is_pattern && !is_prose && !exists(location) && !exists(file);
}

std::vector<Landmark> landmarks_in(std::string_view bytes, const RootFolder& workspace) {
  std::vector<Landmark> landmarks;
  for (const Document document(bytes); const Section& section : document.sections) {
    const std::optional<std::size_t> rule = section.table_rule();
    const std::size_t column = rule ? location_column(section, *rule) : 0;
    const Term* const known = term_named(section.title, term::kLandmarkSections);
    for (ParsedLine& row : section.parsed_lines()) {
      if (row.kind != ParsedLine::Kind::Row || ParsedLine::parse(row.text).is_placeholder()) continue;
      row.cells.resize(std::max<std::size_t>({row.cells.size(), 3, column + 1}));
      const std::string location(location_in(row.cells[column]));
      row.cells.erase(row.cells.begin() + static_cast<std::ptrdiff_t>(column));
      const std::string title =
          known != nullptr ? known->in(known->language_of(section.title).value()) : section.title;
      Landmark landmark{known,        title,        location,
                        row.cells[0], row.cells[1], is_missing_location(workspace, location)};
      if (!is_starter_row(landmark)) landmarks.push_back(std::move(landmark));
    }
  }
  return landmarks;
}

std::optional<Language> language_of_landmarks(std::string_view bytes) {
  return Document(bytes).language(term::kLandmarksTitle, term::kLandmarkSections);
}

std::string landmarks_starter(Language language) {
  Document document("");
  document.append(1, term::kLandmarksTitle.in(language));
  for (const Term& heading : term::kLandmarkSections)
    ensure_table(document.append(2, heading.in(language)), heading, language);
  document.sections.back().body.pop_back();
  return document.bytes();
}

std::string with_landmark(std::string_view bytes, const Landmark& landmark, Language language) {
  Document document(bytes);
  if (document.is_blank()) document = Document(landmarks_starter(language));
  Section& section = document.find_or_add(*landmark.section, term::kLandmarkSections, language);
  const std::size_t rule = ensure_table(section, *landmark.section, language);

  std::vector<std::string> cells{escaped(landmark.purpose)};
  const std::string notes = escaped(landmark.notes);
  const std::size_t width = section.body[rule].parsed().cells.size();
  if (width > 2) cells.push_back(notes);
  if (width <= 2 && !notes.empty()) cells.front() += " (" + notes + ')';
  const std::size_t column = std::min(location_column(section, rule), cells.size());
  cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(column), code_span(landmark.location));

  const auto first = section.body.begin() + static_cast<std::ptrdiff_t>(rule) + 1;
  const auto end = std::find_if(first, section.body.end(),
                                [](const Line& line) { return line.parsed().kind != ParsedLine::Kind::Row; });
  if (std::any_of(first, end, [&](const Line& line) { return line.parsed().cells == cells; }))
    return std::string(bytes);
  const auto kept_end =
      std::remove_if(first, end, [](const Line& line) { return line.parsed().is_row_of_dashes(); });
  section.body.insert(section.body.erase(kept_end, end), {row_of(cells)});
  return document.bytes();
}

}  // namespace wi::checkpoints
