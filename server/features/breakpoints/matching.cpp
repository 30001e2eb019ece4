#include "features/breakpoints/matching.h"

#include <algorithm>

#include "agents/common/tool_arguments.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

/// Returns the pattern itself, and every pattern that its braces expand to.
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

/// Folds the letter case, and the no-break spaces of a command that was copied from a web page.
std::string folded_for_search(std::string_view text) {
  return with_each_replaced(fold_case(text), "\u00a0", " ");
}

/// Tries the glob as it is and then with its brackets taken literally, for a folder such as `app/[id]`.
bool matches_with_literal_brackets(const std::string& text, const std::string& glob) {
  return matches_glob(text, glob) ||
         (glob.find('[') != std::string::npos && matches_glob(text, with_each_replaced(glob, "[", "[[]")));
}

bool matches_or_is_within(const std::string& path, const std::string& glob) {
  return matches_with_literal_brackets(path, glob) || matches_with_literal_brackets(path, glob + "/*");
}

/// Follows links, except in a remote path: a tool's arguments may name any machine, which must not be
/// contacted.
Path resolved(const Path& path) {
  return is_remote(path) ? path : resolved_path(path);
}

bool is_in_project(const Path& folder, const Path& project) {
  return !folder.empty() && (is_within(folder, project) || is_within(resolved(folder), resolved(project)));
}

/// Returns an empty path if the root is not known.
Path project_root_of(const PendingCall& call) {
  if (!call.project.empty()) return call.project;
  for (Path folder = call.cwd; folder.has_relative_path(); folder = folder.parent_path()) {
    if (status_of(folder / ".git")) return folder;
  }
  return {};
}

}  // namespace

bool matches_name(const std::string& name, const std::string& pattern) {
  const std::string lowercase_name = ascii_lowercase(name);
  const auto matches_choice = [&](std::string_view glob) {
    return matches_with_literal_brackets(lowercase_name, std::string(trim(glob)));
  };
  return std::ranges::any_of(with_braces_expanded(ascii_lowercase(pattern)), [&](const std::string& list) {
    const bool is_list = list.find('{') == std::string::npos;
    return matches_choice(list) ||
           (is_list && std::ranges::any_of(split(with_each_replaced(list, "|", ","), ','), matches_choice));
  });
}

PathPattern::PathPattern(const std::string& pattern) {
  for (std::string& glob : with_braces_expanded(pattern)) {
    if (glob.starts_with("./")) glob.erase(0, 2);
    if (glob.ends_with('/')) glob.pop_back();
    if (glob.find("**/") != std::string::npos) globs_.push_back(with_each_replaced(glob, "**/", ""));
    globs_.push_back(std::move(glob));
  }
}

bool PathPattern::matches(const std::string& path) const {
  return matches_from_start(path) || std::ranges::any_of(globs_, [&](const std::string& glob) {
           return glob.find('/') == std::string::npos && matches_or_is_within(path, "*/" + glob);
         });
}

bool PathPattern::matches_from_start(const std::string& path) const {
  return std::ranges::any_of(globs_,
                             [&](const std::string& glob) { return matches_or_is_within(path, glob); });
}

bool Matcher::is_in_scope(const BreakRule& rule) const {
  const bool is_right_session =
      rule.session.empty() || rule.session == call_.session_id || rule.session == call_.subagent_id;
  return is_right_session && rule.gate.empty() == call_.gate.empty() &&
         (rule.project.empty() || is_in_project(call_.cwd, rule.project) ||
          is_in_project(call_.project, rule.project));
}

Matcher::Result Matcher::match(const BreakRule& rule, std::int64_t repeat_count) {
  const bool may_match = (rule.gate.empty() || matches_name(call_.gate, rule.gate)) &&
                         (rule.tool.empty() || matches_name(call_.tool, rule.tool)) &&
                         repeat_count >= rule.repeats.value_or(0) &&
                         (rule.match.empty() || has_text(rule.match)) && is_in_scope(rule);
  if (!may_match) return {};
  if (!rule.path.empty() && !has_path(rule.path))
    return {.why_undecided =
                paths().are_unreadable ? "the call's arguments cannot be read, or have too many words" : ""};
  return rule.context_over || rule.cost_over ? match_figures(rule) : Result{true};
}

const SessionFigures& Matcher::figures() {
  if (!figures_) figures_ = read_figures_();
  return *figures_;
}

/// Searches the arguments both as the tool gets them and as JSON, so that neither an escape nor a command in
/// a list hides the text.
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
      const auto contains_path = [&](const Path& folder) {
        return !folder.empty() && is_within(path, folder);
      };
      (std::ranges::any_of(roots, contains_path) ? found.absolute_in_project : found.others).insert(path);
      for (const Path& start : starts) {
        if (contains_path(start)) found.others.insert(path.lexically_relative(start));
      }
    }
  }
  return paths_.emplace(std::move(found));
}

bool Matcher::has_path(const std::string& glob) {
  const PathPattern pattern(glob);
  return std::ranges::any_of(paths().others,
                             [&](const std::string& path) { return pattern.matches(path); }) ||
         std::ranges::any_of(paths().absolute_in_project,
                             [&](const std::string& path) { return pattern.matches_from_start(path); });
}

Matcher::Result Matcher::match_figures(const BreakRule& rule) {
  const SessionFigures& known = figures();
  if (!known.why_unknown.empty()) return {.why_undecided = known.why_unknown};
  std::string why_undecided;
  if (rule.context_over) {
    if (known.context.projected_tokens && !known.context.percent())
      why_undecided =
          R"(the context window is unknown. Add the model to "contextWindows" in the config file)";
    if (why_undecided.empty() && known.context.percent().value_or(0) <= *rule.context_over) return {};
  }
  if (rule.cost_over && known.dollars <= *rule.cost_over) {
    if (known.why_cost_is_partial.empty()) return {};
    why_undecided = known.why_cost_is_partial;
  }
  return {why_undecided.empty(), why_undecided};
}

}  // namespace wi::breakpoints
