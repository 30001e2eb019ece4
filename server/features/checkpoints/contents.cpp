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
  language = state.language().value_or(language_of_side_files(decision_log, code_map));

  for (const Section& section : state.document().sections) {
    const Term* const heading = term_named(section.title, term::kStateSections);
    if (heading != nullptr) {
      parts.push_back(
          {heading, heading->in(language),
           section.notes(heading->key == term::kStatus.key ? std::span<const Term>(term::kStatusLabels)
                                                           : std::span<const Term>())});
    } else if (section.level > 0 && !term::kStateTitle.names(section.title)) {
      parts.push_back({nullptr, section.title, section.notes()});
    }
  }

  decisions = decisions_in(decision_log);
  landmarks = landmarks_in(code_map, files.workspace());
  for (const Document todos(read(kTodosPath)); const Section& section : todos.sections) {
    if (ascii_lowercase(section.title).starts_with("[todo-")) project_todos.push_back(section.title);
  }
}

bool Contents::is_empty() const {
  return decisions.empty() && landmarks.empty() && std::ranges::all_of(parts, [](const Part& part) {
           return std::ranges::all_of(part.notes, &Note::is_of_starter);
         });
}

std::vector<Note> Contents::notes_in(const Term& heading) const {
  std::vector<Note> notes;
  for (const Part& part : parts) {
    if (part.heading != nullptr && part.heading->key == heading.key)
      notes.insert(notes.end(), part.notes.begin(), part.notes.end());
  }
  return notes;
}

}  // namespace wi::checkpoints
