#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/fs/containment.h"
#include "features/checkpoints/document.h"

/// code-landmarks.md.
namespace wi::checkpoints {

struct Landmark {
  const Term* section = nullptr;  ///< One of `term::kLandmarkSections`, or none.
  std::string section_title;
  std::string location;  ///< A file, a folder or "file:line".
  std::string purpose;   ///< Or the pattern, or the issue.
  std::string notes;
  bool is_missing = false;
};

/// Whether a location names nothing within the workspace. One that is a pattern or prose is never missing.
bool is_gone(const RootFolder& workspace, std::string_view location);

std::vector<Landmark> landmarks_in(std::string_view bytes, const RootFolder& workspace);

std::optional<Language> language_of_landmarks(std::string_view bytes);
std::string starter_of_landmarks(Language language);

/// With one more row in its section, unless that has the very same.
std::string with_landmark(std::string_view bytes, const Landmark& landmark, Language language);

}  // namespace wi::checkpoints
