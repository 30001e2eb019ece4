#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "breakpoints/call.h"
#include "config/break_rule.h"

namespace wi::breakpoints {

/// Holds rules against one call. It works out only what some rule asks about, and that once.
class Matcher {
 public:
  struct Result {
    bool fits = false;
    std::string doubt;  ///< Why it cannot be told, if so.
  };

  /// `call` must outlive it.
  Matcher(const Call& call, std::function<Figures()> measure) : call_(call), measure_(std::move(measure)) {}

  bool is_in_scope(const BreakRule& rule) const;
  /// This is the `streak`th such call in a row.
  Result match(const BreakRule& rule, std::int64_t streak);
  const Figures& figures();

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

  const Call& call_;
  std::function<Figures()> measure_;
  std::optional<Figures> figures_;
  std::optional<std::string> folded_texts_;
  std::optional<Paths> paths_;
};

}  // namespace wi::breakpoints
