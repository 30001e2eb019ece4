#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "config/break_rule.h"
#include "features/breakpoints/call.h"

namespace wi::breakpoints {

/// The patterns in rules. Names and paths take `{a,b}`, and a bracket may also stand for itself.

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

/// Holds rules against one call. It works out only what some rule asks about, and that once.
class Matcher {
 public:
  struct Result {
    bool fits = false;
    std::string doubt;  ///< Why it cannot be told, if so.
  };

  /// `call` must outlive it.
  Matcher(const PendingCall& call, std::function<SessionFigures()> measure)
      : call_(call), measure_(std::move(measure)) {}

  bool is_in_scope(const BreakRule& rule) const;
  /// This is the `streak`th such call in a row.
  Result match(const BreakRule& rule, std::int64_t streak);
  const SessionFigures& figures();

 private:
  /// Each path that the arguments name: whole, from the project's root and from the working folder.
  struct Paths {
    std::set<std::string> whole_in_project;
    std::set<std::string> others;
    bool are_unreadable = false;
  };

  const Paths& paths();
  bool has_text(const std::string& text);
  bool has_path(const std::string& glob);
  Result match_figures(const BreakRule& rule);

  const PendingCall& call_;
  std::function<SessionFigures()> measure_;
  std::optional<SessionFigures> figures_;
  std::optional<std::string> folded_texts_;
  std::optional<Paths> paths_;
};

}  // namespace wi::breakpoints
