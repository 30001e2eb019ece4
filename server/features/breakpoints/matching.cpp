#include "features/breakpoints/matching.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "agents/common/tool_arguments.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/breakpoints/command_pattern.h"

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

/// Returns the pattern itself, and each choice that its braces, commas and bars offer.
std::vector<std::string> choices_in(const std::string& pattern) {
  std::vector<std::string> choices;
  for (const std::string& list : with_braces_expanded(pattern)) {
    choices.emplace_back(trim(list));
    if (list.find('{') != std::string::npos || list.find_first_of(",|") == std::string::npos) continue;
    const std::string with_commas = with_each_replaced(list, "|", ",");
    for (const std::string_view choice : split(with_commas, ',')) {
      if (!trim(choice).empty()) choices.emplace_back(trim(choice));
    }
  }
  return choices;
}

Json allowance_json(const Allowance& allowance) {
  return Json::object(
      {{"name", allowance.name}, {"usedPercent", allowance.used_percent}, {"resetsAt", allowance.resets_at}});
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
  return std::ranges::any_of(choices_in(ascii_lowercase(pattern)), [&](const std::string& glob) {
    return matches_with_literal_brackets(ascii_lowercase(name), glob);
  });
}

PathPattern::PathPattern(const std::string& pattern) {
  for (std::string& glob : choices_in(pattern)) {
    if (glob.starts_with("$HOME/")) glob.replace(0, glob.find('/'), "~");
    if (glob.starts_with("~/")) glob = platform::absolute_path(glob);
    if (glob.starts_with("./")) glob.erase(0, 2);
    if (glob.ends_with('/')) glob.pop_back();
    // "/migrations" means the project's, as in .gitignore, unless the file system has one at its root.
    if (glob.starts_with('/') && !status_of(glob.substr(0, glob.find('/', 1))))
      anchored_globs_.push_back(glob.substr(1));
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
  const auto fits = [&](const std::string& glob) { return matches_or_is_within(path, glob); };
  return std::ranges::any_of(globs_, fits) ||
         (!path.starts_with('/') && std::ranges::any_of(anchored_globs_, fits));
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
                         (rule.tool.empty() || has_tool(rule.tool)) &&
                         repeat_count >= rule.repeats.value_or(0) &&
                         (rule.match.empty() || has_text(rule.match)) && is_in_scope(rule) &&
                         (rule.command.empty() || has_command(rule.command));
  if (!may_match) return {};
  if (!rule.path.empty() && !has_path(rule.path))
    return {.why_undecided = arguments().are_unreadable
                                 ? "the call's arguments cannot be read, or have too many words"
                                 : ""};
  Result result = rule.context_over || rule.cost_over ? match_figures(rule) : Result{true};
  if (!result.is_match && result.why_undecided.empty()) return result;
  return match_outside_session(rule, result) ? result : Result{};
}

bool Matcher::match_outside_session(const BreakRule& rule, Result& result) {
  std::map<std::string, Json> causes;
  if (rule.is_for_collisions) {
    const std::optional<Collision> collision =
        arguments().written_files.empty() ? std::nullopt : facts_.collision(arguments().written_files);
    if (!collision) return false;
    causes.emplace("collision", collision_json(*collision));
    result.note_for_model = fmt::format(
        "Another session has changed {} since you last read it. Read it again before you write it.",
        collision->path);
  }
  const auto is_over = [&](const char* name, std::optional<double> percent, const auto& read) {
    if (!percent) return true;
    const std::optional<Allowance> allowance = read();
    if (allowance) causes.emplace(name, allowance_json(*allowance));
    return allowance && allowance->used_percent > *percent;
  };
  if (!is_over("limit", rule.limit_over, facts_.limit) || !is_over("budget", rule.budget_over, facts_.budget))
    return false;
  if (!causes.empty()) result.cause = Json::object(causes, std::identity()).text();
  return true;
}

const SessionFigures& Matcher::context_figures() {
  if (figures_ || !facts_.context_figures) return figures();
  if (!context_figures_) context_figures_ = facts_.context_figures();
  return *context_figures_;
}

const SessionFigures& Matcher::figures() {
  if (!figures_) figures_ = facts_.figures();
  return *figures_;
}

const CallArguments& Matcher::arguments() {
  return arguments_ ? *arguments_ : arguments_.emplace(call_);
}

/// Each agent has its own name for its shell, and Codex has one in its log and another for its hook.
bool Matcher::has_tool(const std::string& pattern) const {
  constexpr auto kPosixShells =
      std::to_array<std::string_view>({"bash", "exec_command", "shell_command", "local_shell", "shell"});
  if (matches_name(call_.tool, pattern)) return true;
  if (role_of_tool(call_.tool) != ToolRole::Command) return false;
  const bool is_posix = std::ranges::count(kPosixShells, ascii_lowercase(call_.tool)) > 0;
  return std::ranges::any_of(choices_in(ascii_lowercase(pattern)), [&](const std::string& name) {
    return name == "shell" || (is_posix && std::ranges::count(kPosixShells, name) > 0);
  });
}

bool Matcher::has_command(const std::string& pattern) {
  const CallArguments& given = arguments();
  const CommandPattern wanted(pattern);
  if (!given.commands) return wanted.matches_text(given.script.empty() ? call_.arguments : given.script);
  return std::ranges::any_of(*given.commands,
                             [&](const ShellCommand& command) { return wanted.matches(command.words); });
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
  const Path root = project_root_of(call_);
  const std::set<Path> roots{root, resolved(root)};
  std::set<Path> starts = roots;
  starts.insert({call_.cwd, resolved(call_.cwd)});
  Paths found;
  for (const Path& named : arguments().paths) {
    for (const Path& path : {named, resolved(named)}) {
      const auto contains_path = [&](const Path& folder) {
        return !folder.empty() && is_within(path, folder);
      };
      (std::ranges::any_of(roots, contains_path) ? found.absolute_in_project : found.others).insert(path);
      for (const Path& start : starts) {
        if (!start.empty())
          (contains_path(start) ? found.others : found.above).insert(path.lexically_relative(start));
      }
    }
  }
  return paths_.emplace(std::move(found));
}

bool Matcher::has_path(const std::string& glob) {
  // Every word of a command could be a file in the working folder, so here only those that look like one
  // count.
  if (glob == "." || glob == "./") {
    return std::ranges::any_of(arguments().operands, [&](const Path& path) {
      return is_in_project(path, call_.cwd) &&
             (arguments().script.empty() || arguments().written_files.contains(path) || status_of(path));
    });
  }
  const PathPattern pattern(glob);
  const auto matches_from_start = [&](const std::string& path) { return pattern.matches_from_start(path); };
  return std::ranges::any_of(paths().others,
                             [&](const std::string& path) { return pattern.matches(path); }) ||
         std::ranges::any_of(paths().absolute_in_project, matches_from_start) ||
         (glob.find("..") != std::string::npos && std::ranges::any_of(paths().above, matches_from_start));
}

Matcher::Result Matcher::match_figures(const BreakRule& rule) {
  const SessionFigures& known = rule.cost_over ? figures() : context_figures();
  if (!known.why_unknown.empty()) return {.why_undecided = known.why_unknown};
  std::string why_undecided;
  if (rule.context_over) {
    if (known.context.projected_tokens && !known.context.percent())
      why_undecided =
          R"(the context window is unknown. Add the model to "contextWindows" in the config file)";
    if (why_undecided.empty() && known.context.percent().value_or(0) <= *rule.context_over) return {};
  }
  if (rule.cost_over && known.dollars <= *rule.cost_over) {
    // With no price at all, the rule could never match.
    if (known.why_cost_is_partial.empty() || known.dollars > 0) return {.warning = known.why_cost_is_partial};
    why_undecided = known.why_cost_is_partial;
  }
  return {why_undecided.empty(), why_undecided};
}

}  // namespace wi::breakpoints
