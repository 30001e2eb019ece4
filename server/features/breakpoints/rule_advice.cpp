#include "features/breakpoints/rule_advice.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/shell_words.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

bool has_any(std::string_view text, std::initializer_list<std::string_view> pieces) {
  return std::ranges::any_of(
      pieces, [&](std::string_view piece) { return text.find(piece) != std::string_view::npos; });
}

/// Returns the options that mean what a permission such as `Bash(git push:*)` or `Edit(.env)` does in Claude
/// Code.
std::optional<std::string> options_for_permission(std::string_view text) {
  const std::size_t open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')')) return std::nullopt;
  const std::string tool = ascii_lowercase(text.substr(0, open));
  std::string inner(text.substr(open + 1, text.size() - open - 2));
  if (tool == "read" || tool == "edit" || tool == "write")
    return fmt::format("--tool {} --path {}", tool, shell_quote(inner));
  if (tool != "bash") return std::nullopt;
  if (inner.ends_with(":*") || inner.ends_with(" *")) inner.resize(inner.size() - 2);
  return "--command " + shell_quote(inner);
}

std::string words_between_wildcards(std::string text) {
  for (const std::string_view wildcard : {".*", "\\s+", "\\s*", "\\b", "*", "^"}) {
    for (std::size_t at = text.find(wildcard); at != std::string::npos; at = text.find(wildcard))
      text.replace(at, wildcard.size(), " ");
  }
  return shell_quote(on_one_line(text));
}

std::optional<std::string> advice_about_match(const std::string& text) {
  if (has_any(text, {"*."}) && !has_any(text, {" "}))
    return fmt::format("--match takes plain text. For files, write --path {}.", shell_quote(text));
  if (has_any(text, {"*", "\\s", "\\b"}) || text.starts_with('^'))
    return fmt::format("--match takes plain text, with no wildcards. For a command, write --command {}.",
                       words_between_wildcards(text));
  if (has_any(text, {"|"}) && !has_any(text, {" |", "| "}))
    return fmt::format(
        "--match takes plain text, in which | is no choice. Add a rule for each, such as --match {}.",
        shell_quote(text.substr(0, text.find('|'))));
  return std::nullopt;
}

}  // namespace

std::vector<Warning> advice_about(const BreakRule& rule, const Settings& settings) {
  std::vector<Warning> warnings;
  const auto warn = [&](std::string message) { warnings.push_back({"unlikely-rule", std::move(message)}); };
  for (const std::string& text : {rule.tool, rule.match, rule.path}) {
    if (const std::optional<std::string> options = options_for_permission(text))
      warn(fmt::format("{} is how Claude Code writes a permission, and matches nothing here. Write {}.", text,
                       *options));
  }
  if (!warnings.empty()) return warnings;

  if (const std::optional<std::string> advice = advice_about_match(rule.match)) warn(*advice);
  if (has_any(rule.tool, {" "}) && !has_any(rule.tool, {",", "|"}))
    warn(fmt::format("No tool has a space in its name. For a command, write --command {}.",
                     shell_quote(rule.tool)));
  const std::string program = rule.command.substr(0, rule.command.find(' '));
  if (const std::size_t star = program.find('*'); star > 0 && star < program.size() - 1)
    warn(fmt::format("A wildcard in --command stays within one word. Write --command {}.",
                     words_between_wildcards(rule.command)));
  if (rule.budget_over && settings.budgets.empty())
    warnings.push_back(
        {"no-budget", R"(There is no budget to be over. Add one to "budgets" in the config file.)"});
  return warnings;
}

}  // namespace wi::breakpoints
