#include "config/break_rule.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "base/error.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/shell_script.h"
#include "base/text/shell_words.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// The names are in the order of `BreakAction`.
constexpr auto kActionNames = std::to_array<std::string_view>({"log", "pause", "stop"});

Error bad_rule(const std::string& message) {
  return {ErrorKind::BadInput, "bad-parameter", message};
}

class RuleReader {
 public:
  explicit RuleReader(const BreakRule::Values& values) : values_(values) {}

  /// Refuses a blank text, such as an unset shell variable gives, since dropping it would widen the rule.
  std::string text(const std::string& key) const {
    const auto given = values_.find(key);
    if (given == values_.end()) return "";
    const std::string& value = given->second;
    if (trim(value).empty() || value.size() > limits::kQueryBytes || !is_valid_utf8(value) ||
        value.find('\0') != std::string::npos) {
      refuse(key, fmt::format("a text of 1 to {} bytes", limits::kQueryBytes));
    }
    return value;
  }

  /// Trims the text, since spaces around a name would make a rule that never matches.
  std::string name(const std::string& key) const { return std::string(trim(text(key))); }

  /// Ignores "%" and "$", since people write "80%" and "$5".
  std::optional<double> number(const std::string& key, double min, double max) const {
    std::string digits = name(key);
    if (digits.empty()) return std::nullopt;
    std::erase_if(digits, [](char each) { return each == '%' || each == '$'; });
    // Apple's standard library has no `from_chars` for fractions.
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    const bool is_decimal =
        end != digits.data() && digits.find_first_not_of("0123456789.eE+-") == std::string::npos;
    const bool is_in_range = number >= min && number <= max;
    if (!is_decimal || end != digits.data() + digits.size() || !is_in_range)
      refuse(key, fmt::format("a number from {} to {}", min, max));
    return number;
  }

  std::optional<std::size_t> choice(const std::string& key, std::span<const std::string_view> words) const {
    const std::string given = ascii_lowercase(name(key));
    const auto word = std::ranges::find(words, given);
    if (word == words.end() && !given.empty()) refuse(key, fmt::format("one of {}", fmt::join(words, ", ")));
    return given.empty() ? std::nullopt : std::optional(static_cast<std::size_t>(word - words.begin()));
  }

  bool flag(const std::string& key) const {
    return choice(key, std::to_array<std::string_view>({"false", "true"})) == 1;
  }

  /// Refuses what would never match: several commands, or a permission of Claude Code's such as `Bash(git
  /// push:*)`.
  std::string command(const std::string& key) const {
    std::string given = name(key);
    if (given.empty()) return given;
    const std::optional<std::vector<ShellCommand>> commands = commands_in_script(given);
    const bool is_plain = commands && !commands->empty() && !commands->front().words.empty() &&
                          commands->front().texts.empty() &&
                          given.find_first_of(";&|()<>`\n") == std::string::npos && !given.ends_with(":*");
    if (!is_plain) refuse(key, R"(one program and some of its arguments, such as "git push")");
    // A no-break or full-width space is meant as a space, and a rule that kept it would never match.
    return given.find_first_of("'\"") == std::string::npos ? on_one_line(given) : given;
  }

  [[noreturn]] void refuse(const std::string& key, std::string_view allowed) const {
    throw bad_rule(fmt::format(R"("{}" must be {}, not "{}".)", key, allowed, excerpt(values_.at(key), 40)));
  }

 private:
  const BreakRule::Values& values_;
};

}  // namespace

std::string_view action_name(BreakAction action) {
  return kActionNames[static_cast<std::size_t>(action)];
}

BreakRule BreakRule::from(const Values& values, const Path& base) {
  const RuleReader read(values);
  BreakRule rule{.gate = read.name("gate"),
                 .tool = read.name("tool"),
                 .command = read.command("command"),
                 .match = read.text("match"),
                 .path = read.name("path"),
                 .is_for_collisions = read.flag("collision"),
                 .context_over = read.number("contextOver", 0, 100),
                 .cost_over = read.number("costOver", 0, 1e9),
                 .limit_over = read.number("limitOver", 0, 100),
                 .budget_over = read.number("budgetOver", 0, 1000),
                 .session = read.name("session"),
                 .project = read.name("project"),
                 .is_once = read.flag("once")};
  if (const std::optional<double> repeats = read.number("repeats", 2, 1e6)) {
    rule.repeats = static_cast<std::int64_t>(*repeats);
    if (static_cast<double>(*rule.repeats) != *repeats) read.refuse("repeats", "a whole number");
  }
  if (rule.path.starts_with("~/")) rule.path = platform::absolute_path(rule.path);
  if (!rule.project.empty()) rule.project = platform::absolute_path(rule.project, base);
  const BreakAction default_action = rule.gate.empty() ? BreakAction::Pause : BreakAction::Stop;
  rule.action = static_cast<BreakAction>(
      read.choice("action", kActionNames).value_or(static_cast<std::size_t>(default_action)));

  const bool has_call_condition = !rule.tool.empty() || !rule.match.empty() || !rule.path.empty() ||
                                  !rule.command.empty() || rule.is_for_collisions || rule.context_over ||
                                  rule.cost_over || rule.limit_over || rule.budget_over || rule.repeats;
  if (rule.gate.empty() && !has_call_condition)
    throw bad_rule(
        R"(A rule needs a gate, tool, command, match, path, collision, contextOver, costOver, limitOver, budgetOver or repeats. The tool "*" is every call.)");
  if (!rule.gate.empty() && (has_call_condition || !rule.session.empty()))
    throw bad_rule("A gate is not a tool call, and has no session. Its rule can add only a project.");
  return rule;
}

BreakRule::Values BreakRule::values() const {
  const auto number = [](const auto& value) { return value ? fmt::to_string(*value) : ""; };
  Values all{{"gate", gate},
             {"tool", tool},
             {"command", command},
             {"match", match},
             {"collision", is_for_collisions ? "true" : ""},
             {"limitOver", number(limit_over)},
             {"budgetOver", number(budget_over)},
             {"path", path},
             {"contextOver", number(context_over)},
             {"costOver", number(cost_over)},
             {"repeats", number(repeats)},
             {"session", session},
             {"project", project},
             {"action", std::string(action_name(action))},
             {"once", is_once ? "true" : ""}};
  std::erase_if(all, [](const auto& entry) { return entry.second.empty(); });
  return all;
}

std::string BreakRule::description() const {
  Values all = values();
  std::string text;
  for (const std::string_view key : kKeys) {
    const std::string& value = all[std::string(key)];
    if (value.empty() || key == "action") continue;
    const std::size_t capital = key.find('O');
    text += fmt::format("{}--{}{}", text.empty() ? "" : " ", key.substr(0, capital),
                        capital == std::string_view::npos ? "" : "-over");
    if (key != "once" && key != "collision") text += ' ' + shell_quote(value);
  }
  return text;
}

Json break_rule_json(const BreakRule& rule) {
  return Json::object({
      {"gate", text_or_null(rule.gate)},
      {"tool", text_or_null(rule.tool)},
      {"match", text_or_null(rule.match)},
      {"path", text_or_null(rule.path)},
      {"contextOver", rule.context_over},
      {"costOver", rule.cost_over},
      {"command", text_or_null(rule.command)},
      {"collision", rule.is_for_collisions},
      {"limitOver", rule.limit_over},
      {"budgetOver", rule.budget_over},
      {"repeats", rule.repeats},
      {"session", text_or_null(rule.session)},
      {"project", text_or_null(rule.project)},
      {"action", action_name(rule.action)},
      {"once", rule.is_once},
  });
}

}  // namespace wi
