#include "breakpoints/matching.h"

#include <algorithm>
#include <set>

#include "agents/tool_arguments.h"
#include "base/glob.h"
#include "base/platform.h"
#include "base/text.h"

namespace wi::breakpoints {
namespace {

bool is_beneath(const Path& path, const Path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

Path resolved(const Path& path) {
  std::error_code unreachable;
  const Path canonical = std::filesystem::weakly_canonical(path, unreachable);
  return unreachable ? path : canonical;
}

bool fits_name(const std::string& name, const std::string& glob) {
  return fits_glob(ascii_lowercase(name), ascii_lowercase(glob));
}

/// Each path that the arguments name: from the root, and also from the working folder if it is in that.
std::vector<std::string> spellings_in(const Call& call) {
  std::set<std::string> spellings;
  const Path folder = resolved(call.cwd);
  for (const std::string& named : paths_in_arguments(call.arguments)) {
    const Path path = platform::absolute_path(named, call.cwd.empty() ? "/" : call.cwd);
    for (const Path& each : {path, resolved(path)}) {
      spellings.insert(each);
      if (is_beneath(each, call.cwd)) spellings.insert(each.lexically_relative(call.cwd));
      if (is_beneath(each, folder)) spellings.insert(each.lexically_relative(folder));
    }
  }
  return {spellings.begin(), spellings.end()};
}

}  // namespace

bool Matcher::is_in_scope(const BreakRule& rule) const {
  const bool fits_session =
      rule.session.empty() || rule.session == call_.session_id || rule.session == call_.subagent_id;
  return fits_session && rule.gate.empty() == call_.gate.empty() &&
         (rule.project.empty() || is_beneath(call_.cwd, rule.project) ||
          is_beneath(resolved(call_.cwd), resolved(rule.project)));
}

Matcher::Result Matcher::match(const BreakRule& rule, std::int64_t streak) {
  const bool fits = (rule.gate.empty() || fits_name(call_.gate, rule.gate)) &&
                    (rule.tool.empty() || fits_name(call_.tool, rule.tool)) &&
                    streak >= rule.repeats.value_or(0) && (rule.match.empty() || has_text(rule.match)) &&
                    is_in_scope(rule) && (rule.path.empty() || has_path(rule.path));
  return fits && (rule.context_over || rule.cost_over) ? match_figures(rule) : Result{fits};
}

const Figures& Matcher::figures() {
  if (!figures_) figures_ = measure_();
  return *figures_;
}

/// Both as the tool gets them and as JSON, so that neither an escape nor a command in a list hides anything.
bool Matcher::has_text(const std::string& text) {
  if (!folded_texts_)
    folded_texts_ = fold_case(texts_in_arguments(call_.arguments) +
                              read_tool_arguments(call_.arguments).subject + '\n' + call_.arguments);
  return find_fast(*folded_texts_, fold_case(text)) != std::string_view::npos;
}

/// As in .gitignore: a bare name fits at any depth, and a folder stands for all that is in it.
bool Matcher::has_path(const std::string& glob) {
  if (!paths_) paths_ = spellings_in(call_);
  std::string plain = glob.substr(glob.starts_with("./") ? 2 : 0);
  if (plain.ends_with('/')) plain.pop_back();
  std::string shallow = plain;
  for (std::size_t at = shallow.find("**/"); at != std::string::npos; at = shallow.find("**/"))
    shallow.erase(at, 3);
  const bool is_bare = plain.find('/') == std::string::npos;

  return std::ranges::any_of(*paths_, [&](const std::string& path) {
    const auto fits = [&](const std::string& each) {
      return fits_glob(path, each) || fits_glob(path, each + "/*");
    };
    return fits(plain) || fits(shallow) || (is_bare && fits("*/" + plain));
  });
}

Matcher::Result Matcher::match_figures(const BreakRule& rule) {
  const Figures& known = figures();
  if (!known.why_unknown.empty()) return {.doubt = known.why_unknown};
  std::string doubt;
  if (rule.context_over) {
    if (known.context_tokens && !known.context_percent())
      doubt = R"(the context window is unknown. Add the model to "contextWindows" in the config file)";
    if (doubt.empty() && known.context_percent().value_or(0) <= *rule.context_over) return {};
  }
  if (rule.cost_over && known.dollars <= *rule.cost_over) {
    if (known.why_cost_is_partial.empty()) return {};
    doubt = known.why_cost_is_partial;
  }
  return {doubt.empty(), doubt};
}

}  // namespace wi::breakpoints
