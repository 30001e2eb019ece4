#include "features/breakpoints/matching.h"

#include <algorithm>

#include "agents/common/tool_arguments.h"
#include "base/process/platform.h"
#include "base/text/glob.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

/// Itself, and all that its braces stand for.
std::vector<std::string> with_braces_expanded(const std::string& pattern) {
  constexpr std::size_t kMostExpansions = 1000;
  std::vector<std::string> all{pattern};
  for (std::size_t next = 0; next < all.size() && all.size() < kMostExpansions; ++next) {
    const std::string each = all[next];
    const std::size_t close = each.find('}');
    const std::size_t open = each.rfind('{', close);
    if (close == std::string::npos || open == std::string::npos) continue;
    for (std::size_t before = open; before < close;) {
      const std::size_t after = std::min(each.find(',', before + 1), close);
      const std::string_view choice = trim(std::string_view(each).substr(before + 1, after - before - 1));
      all.push_back(each.substr(0, open).append(choice).append(each, close + 1));
      before = after;
    }
  }
  return all;
}

std::string with_each_replaced(std::string_view text, std::string_view piece, std::string_view substitute) {
  std::string result;
  for (std::size_t at = text.find(piece); at != std::string_view::npos; at = text.find(piece)) {
    result.append(text.substr(0, at)).append(substitute);
    text.remove_prefix(at + piece.size());
  }
  return result.append(text);
}

/// For a folder such as `app/[id]`.
bool fits_either_way(const std::string& text, const std::string& glob) {
  return matches_glob(text, glob) ||
         (glob.find('[') != std::string::npos && matches_glob(text, with_each_replaced(glob, "[", "[[]")));
}

bool fits_or_is_within(const std::string& path, const std::string& glob) {
  return fits_either_way(path, glob) || fits_either_way(path, glob + "/*");
}

/// A tool's arguments may name any machine.
Path resolved(const Path& path) {
  return is_remote(path) ? path : resolved_path(path);
}

bool is_in_project(const Path& folder, const Path& project) {
  return !folder.empty() && (is_within(folder, project) || is_within(resolved(folder), resolved(project)));
}

/// Empty if it is not known.
Path project_root_of(const PendingCall& call) {
  if (!call.project.empty()) return call.project;
  for (Path folder = call.cwd; folder.has_relative_path(); folder = folder.parent_path()) {
    if (status_of(folder / ".git")) return folder;
  }
  return {};
}

}  // namespace

bool fits_name(const std::string& name, const std::string& pattern) {
  const std::string small_name = ascii_lowercase(name);
  const auto fits = [&](std::string_view glob) {
    return fits_either_way(small_name, std::string(trim(glob)));
  };
  return std::ranges::any_of(with_braces_expanded(ascii_lowercase(pattern)), [&](const std::string& list) {
    const bool is_list = list.find('{') == std::string::npos;
    return fits(list) ||
           (is_list && std::ranges::any_of(split(with_each_replaced(list, "|", ","), ','), fits));
  });
}

std::string folded_for_search(std::string_view text) {
  return with_each_replaced(fold_case(text), "\u00a0", " ");
}

PathPattern::PathPattern(const std::string& pattern) {
  for (std::string& glob : with_braces_expanded(pattern)) {
    if (glob.starts_with("./")) glob.erase(0, 2);
    if (glob.ends_with('/')) glob.pop_back();
    if (glob.find("**/") != std::string::npos) globs_.push_back(with_each_replaced(glob, "**/", ""));
    globs_.push_back(std::move(glob));
  }
}

bool PathPattern::fits(const std::string& path) const {
  return fits_from_start(path) || std::ranges::any_of(globs_, [&](const std::string& glob) {
           return glob.find('/') == std::string::npos && fits_or_is_within(path, "*/" + glob);
         });
}

bool PathPattern::fits_from_start(const std::string& path) const {
  return std::ranges::any_of(globs_, [&](const std::string& glob) { return fits_or_is_within(path, glob); });
}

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

const SessionFigures& Matcher::figures() {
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
  const SessionFigures& known = figures();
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
