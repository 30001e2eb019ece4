#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "features/checkpoints/document.h"

/// decisions.md, which is only ever added to.
namespace wi::checkpoints {

struct Decision {
  struct Field {
    const Term* label =
        nullptr;  ///< One of `term::kDecisionLabels`, or none for what comes before the first.
    std::vector<std::string> values;
  };

  std::string day;
  std::string title;
  std::vector<Field> fields;

  /// What was decided, if it says more than the title.
  std::string gist() const;
};

/// The latest first. Of one day's, the last in the file.
std::vector<Decision> decisions_in(std::string_view bytes);

std::optional<Language> language_of_decisions(std::string_view bytes);
std::string starter_of_decisions(Language language);

/// Starts with `bytes`, just as they are. `decision` is redacted and escaped.
std::string with_decision(std::string_view bytes, const Decision& decision, Language language);

}  // namespace wi::checkpoints
