#include "features/checkpoints/contents.h"

#include <algorithm>

#include "base/text/text.h"

namespace wi::checkpoints {

Contents::Contents(const CheckpointFiles& files) {
  const auto read = [&](const char* path) -> std::string {
    try {
      return files.read(path).value_or("");
    } catch (const Error& error) {
      warnings.push_back({error.code(), error.what()});
      return "";
    }
  };
  const std::optional<std::string> bytes = files.read(kStatePath);
  has_state = bytes.has_value();
  state = StateFile(bytes.value_or(""));
  const std::string decision_log = read(kDecisionsPath);
  const std::string code_map = read(kLandmarksPath);
  language = state.language().value_or(language_of_other_files(decision_log, code_map));

  for (const Section& section : state.document().sections) {
    const Term* const heading = term_named(section.title, term::kStateSections);
    if (heading != nullptr) {
      state_sections.push_back(
          {heading, heading->in(language),
           section.parsed_lines(heading->key == term::kStatus.key ? std::span<const Term>(term::kStatusLabels)
                                                                  : std::span<const Term>())});
    } else if (section.level > 0 && !term::kStateTitle.matches(section.title)) {
      state_sections.push_back({nullptr, section.title, section.parsed_lines()});
    } else {
      Section under_title = section;
      std::erase_if(under_title.body, is_time_line);
      if (std::vector<ParsedLine> lines = under_title.parsed_lines(); !lines.empty())
        state_sections.push_back({nullptr, term::kNotes.in(language), std::move(lines)});
    }
  }

  decisions = decisions_in(decision_log);
  landmarks = landmarks_in(code_map, files.workspace());
  for (const Document todos(read(kTodosPath)); const Section& section : todos.sections) {
    if (ascii_lowercase(section.title).starts_with("[todo-")) project_todos.push_back(section.title);
  }
}

bool Contents::is_empty() const {
  return decisions.empty() && landmarks.empty() &&
         std::ranges::all_of(state_sections, [](const StateSection& section) {
           return std::ranges::all_of(section.lines, &ParsedLine::is_starter_text);
         });
}

std::vector<ParsedLine> Contents::lines_in(const Term& heading) const {
  std::vector<ParsedLine> lines;
  for (const StateSection& section : state_sections) {
    if (section.heading != nullptr && section.heading->key == heading.key)
      lines.insert(lines.end(), section.lines.begin(), section.lines.end());
  }
  return lines;
}

}  // namespace wi::checkpoints
