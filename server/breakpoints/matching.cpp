#include "breakpoints/matching.h"

#include <algorithm>

#include "agents/tool_arguments.h"
#include "base/platform.h"
#include "base/text.h"
#include "breakpoints/patterns.h"

namespace wi::breakpoints {
namespace {

/// A tool's arguments may name any machine.
Path resolved(const Path& path) {
  return is_remote(path) ? path : resolved_path(path);
}

bool is_in_project(const Path& folder, const Path& project) {
  return !folder.empty() && (is_within(folder, project) || is_within(resolved(folder), resolved(project)));
}

/// Empty if it is not known.
Path project_root_of(const Call& call) {
  if (!call.project.empty()) return call.project;
  for (Path folder = call.cwd; folder.has_relative_path(); folder = folder.parent_path()) {
    if (status_of(folder / ".git")) return folder;
  }
  return {};
}

}  // namespace

bool Matcher::is_in_scope(const BreakRule& rule) const {
  const bool fits_session =
      rule.session.empty() || rule.session == call_.session_id || rule.session == call_.subagent_id;
  return fits_session && rule.gate.empty() == call_.gate.empty() &&
         (rule.project.empty() || is_in_project(call_.cwd, rule.project) ||
          is_in_project(call_.project, rule.project));
}

Matcher::Result Matcher::match(const BreakRule& rule, std::int64_t streak) {
  const bool may_fit = (rule.gate.empty() || fits_name(call_.gate, rule.gate)) &&
                       (rule.tool.empty() || fits_name(call_.tool, rule.tool)) &&
                       streak >= rule.repeats.value_or(0) && (rule.match.empty() || has_text(rule.match)) &&
                       is_in_scope(rule);
  if (!may_fit) return {};
  if (!rule.path.empty() && !has_path(rule.path))
    return {.doubt =
                paths().are_unreadable ? "the call's arguments cannot be read, or have too many words" : ""};
  return rule.context_over || rule.cost_over ? match_figures(rule) : Result{true};
}

const Figures& Matcher::figures() {
  if (!figures_) figures_ = measure_();
  return *figures_;
}

/// Both as the tool gets them and as JSON, so that neither an escape nor a command in a list hides anything.
bool Matcher::has_text(const std::string& text) {
  if (!folded_texts_)
    folded_texts_ = folded_for_search(texts_in_arguments(call_.arguments) +
                                      read_tool_arguments(call_.arguments).subject + '\n' + call_.arguments);
  return find_fast(*folded_texts_, folded_for_search(text)) != std::string_view::npos;
}

const Matcher::Paths& Matcher::paths() {
  if (paths_) return *paths_;
  const std::optional<std::set<std::string>> names = paths_in_arguments(call_.arguments);
  if (!names) return paths_.emplace(Paths{.are_unreadable = true});
  const Path root = project_root_of(call_);
  const std::set<Path> roots{root, resolved(root)};
  std::set<Path> starts = roots;
  starts.insert({call_.cwd, resolved(call_.cwd)});
  Paths found;
  for (const std::string& name : *names) {
    const Path named = platform::absolute_path(name, call_.cwd.empty() ? "/" : call_.cwd);
    for (const Path& path : {named, resolved(named)}) {
      const auto holds_it = [&](const Path& folder) { return !folder.empty() && is_within(path, folder); };
      (std::ranges::any_of(roots, holds_it) ? found.whole_in_project : found.others).insert(path);
      for (const Path& start : starts) {
        if (holds_it(start)) found.others.insert(path.lexically_relative(start));
      }
    }
  }
  return paths_.emplace(std::move(found));
}

bool Matcher::has_path(const std::string& glob) {
  const PathPattern pattern(glob);
  return std::ranges::any_of(paths().others, [&](const std::string& path) { return pattern.fits(path); }) ||
         std::ranges::any_of(paths().whole_in_project,
                             [&](const std::string& path) { return pattern.fits_from_start(path); });
}

Matcher::Result Matcher::match_figures(const BreakRule& rule) {
  const Figures& known = figures();
  if (!known.why_unknown.empty()) return {.doubt = known.why_unknown};
  std::string doubt;
  if (rule.context_over) {
    if (known.context.projected_tokens && !known.context.percent())
      doubt = R"(the context window is unknown. Add the model to "contextWindows" in the config file)";
    if (doubt.empty() && known.context.percent().value_or(0) <= *rule.context_over) return {};
  }
  if (rule.cost_over && known.dollars <= *rule.cost_over) {
    if (known.why_cost_is_partial.empty()) return {};
    doubt = known.why_cost_is_partial;
  }
  return {doubt.empty(), doubt};
}

}  // namespace wi::breakpoints
