#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The patterns in rules. Names and paths take `{a,b}`, and a bracket may also stand for itself.
namespace wi::breakpoints {

/// In any letter case. `a|b` and `a,b` are either.
bool fits_name(const std::string& name, const std::string& pattern);

/// Folds the letter case, and the no-break spaces of a command that was copied from a web page.
std::string folded_for_search(std::string_view text);

/// As in .gitignore: a bare name fits at any depth, and a folder stands for all that is in it.
class PathPattern {
 public:
  explicit PathPattern(const std::string& pattern);

  bool fits(const std::string& path) const;
  /// A bare name does not fit here, so that it is not found in the folders above a project.
  bool fits_from_start(const std::string& path) const;

 private:
  std::vector<std::string> globs_;
};

}  // namespace wi::breakpoints
