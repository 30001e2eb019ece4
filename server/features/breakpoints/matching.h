#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "config/break_rule.h"
#include "features/breakpoints/call.h"
#include "features/breakpoints/call_arguments.h"
#include "features/breakpoints/collisions.h"

/// Decides whether one rule matches one call. Patterns for names and paths are globs that also take `{a,b}`,
/// and in which a bracket may stand for itself.
namespace wi::breakpoints {

/// True if the name matches in any letter case. `a|b` and `a,b` both mean a or b.
bool matches_name(const std::string& name, const std::string& pattern);

/// Matches paths as .gitignore does: a bare name matches at any depth, and a folder matches all that is in
/// it.
class PathPattern {
 public:
  explicit PathPattern(const std::string& pattern);

  bool matches(const std::string& path) const;
  /// Matches from the path's start only, so that a bare name is not found in the folders above a project.
  bool matches_from_start(const std::string& path) const;

 private:
  std::vector<std::string> globs_;
  std::vector<std::string> anchored_globs_;  ///< These began with a slash, and match only from the start.
};

/// A matcher calls these for what the call itself does not say. It calls only those that a rule needs.
struct CallFacts {
  std::function<SessionFigures()> figures;
  std::function<std::optional<Collision>(const std::set<Path>& written_files)> collision;
  std::function<std::optional<Allowance>()> limit;
  std::function<std::optional<Allowance>()> budget;
  /// If it is set, it stands in for `figures` where only the context is needed, which costs far less.
  std::function<SessionFigures()> context_figures;
};

/// Matches rules against one call. It works out only what some rule asks about, and each such thing once.
class Matcher {
 public:
  struct Result {
    bool is_match = false;
    std::string why_undecided;  ///< It is set if the rule can be neither matched nor ruled out.
    std::string warning;        ///< It is set if the rule was ruled out by only part of what it asks about.
    std::string cause;          ///< It is as `BreakpointHit::cause`.
    std::string note_for_model;
  };

  /// `call` must outlive the matcher.
  Matcher(const PendingCall& call, CallFacts facts) : call_(call), facts_(std::move(facts)) {}

  /// True if the rule is for this kind of call (gate or tool), and for its session and project.
  bool is_in_scope(const BreakRule& rule) const;
  /// `repeat_count` is how often the call has been made in a row or in a loop, including this time.
  Result match(const BreakRule& rule, std::int64_t repeat_count);
  const SessionFigures& figures();

 private:
  /// The paths that the arguments name, in each form that a pattern may match.
  struct Paths {
    std::set<std::string> absolute_in_project;  ///< These are the absolute paths inside the project.
    /// These are the absolute paths outside the project, and all paths relative to the project's root or the
    /// working folder.
    std::set<std::string> others;
    /// These lead up and out of the project's root or the working folder, and so begin with "..".
    std::set<std::string> above;
  };

  const CallArguments& arguments();
  const Paths& paths();
  const SessionFigures& context_figures();
  bool has_tool(const std::string& pattern) const;
  bool has_command(const std::string& pattern);
  bool has_text(const std::string& text);
  bool has_path(const std::string& glob);
  Result match_figures(const BreakRule& rule);
  bool match_outside_session(const BreakRule& rule, Result& result);

  const PendingCall& call_;
  CallFacts facts_;
  std::optional<CallArguments> arguments_;
  std::optional<SessionFigures> figures_;
  std::optional<SessionFigures> context_figures_;
  std::optional<std::string> folded_texts_;
  std::optional<Paths> paths_;
};

}  // namespace wi::breakpoints
