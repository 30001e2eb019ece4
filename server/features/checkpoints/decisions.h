#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "features/checkpoints/markdown.h"

/// Reads decisions.md and appends to it. Nothing in that file is ever changed or removed.
namespace wi::checkpoints {

struct Decision {
  struct Field {
    const Term* label =
        nullptr;  ///< It is one of `term::kDecisionLabels`, or null for text before the first label.
    std::vector<std::string> values;
  };

  std::string day;
  std::string title;
  std::vector<Field> fields;

  /// Returns what was decided, or "" if no field says more than the title.
  std::string outcome() const;
};

/// Returns the latest first. Within one day, the last in the file comes first.
std::vector<Decision> decisions_in(std::string_view bytes);

std::optional<Language> language_of_decisions(std::string_view bytes);
std::string decisions_starter(Language language);

/// Returns `bytes` unchanged, followed by `decision`, whose texts it escapes.
std::string with_decision(std::string_view bytes, const Decision& decision, Language language);

}  // namespace wi::checkpoints
