#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/fs/containment.h"
#include "features/checkpoints/markdown.h"

/// Reads and extends code-landmarks.md, whose tables list the places in the code that are worth knowing.
namespace wi::checkpoints {

struct Landmark {
  /// It is one of `term::kLandmarkSections`, or null for a section that someone has added.
  const Term* section = nullptr;
  std::string section_title;
  std::string location;  ///< It names a file, a folder or "file:line".
  std::string purpose;   ///< In the sections for patterns and gotchas, this is the pattern or the issue.
  std::string notes;
  bool is_missing = false;
};

/// True if `location` names nothing within the workspace. A glob, a URL or prose is never missing.
bool is_missing_location(const RootFolder& workspace, std::string_view location);

std::vector<Landmark> landmarks_in(std::string_view bytes, const RootFolder& workspace);

std::optional<Language> language_of_landmarks(std::string_view bytes);
std::string landmarks_starter(Language language);

/// Returns `bytes` with a row for `landmark` added to its section, unless the section has that very row.
std::string with_landmark(std::string_view bytes, const Landmark& landmark, Language language);

}  // namespace wi::checkpoints
