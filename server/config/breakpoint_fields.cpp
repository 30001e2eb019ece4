#include "config/breakpoint_fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <system_error>

#include "base/limits.h"
#include "base/platform.h"
#include "base/text.h"

namespace wi {
namespace {

BreakRule read_break_rule(const Field& field) {
  const std::string keys = fmt::to_string(fmt::join(BreakRule::kKeys, ", "));
  if (!field.value.is_object()) field.reject("an object with any of " + keys);
  const auto refusal = [&](std::string_view fault) {
    return bad_config(field.file, fmt::format("in {}, {}", field.key, fault));
  };
  BreakRule::Values values;
  for (const auto& [name, value] : field.value.items()) {
    const auto* const key = std::ranges::find(BreakRule::kKeys, ascii_lowercase(name), ascii_lowercase);
    if (key == BreakRule::kKeys.end())
      throw refusal(fmt::format(R"("{}" is unknown. A rule has any of {})", excerpt(name, 40), keys));
    if (value.is_structured())
      throw refusal(fmt::format(R"("{}" must be one value. Write a rule for each)", name));
    if (!value.is_null()) values.emplace(*key, value.is_string() ? value.get<std::string>() : value.dump());
  }
  try {
    return BreakRule::from(values, field.file.parent_path());
  } catch (const Error& error) {
    const std::string_view sentence = error.what();
    throw refusal(sentence.substr(0, sentence.size() - 1));
  }
}

/// Without the blanks and comments at its start.
std::string_view past_comments(std::string_view text) {
  for (text = trim(text); text.starts_with("//") || text.starts_with("/*"); text = trim(text)) {
    const std::string_view closer = text[1] == '/' ? "\n" : "*/";
    const std::size_t end = text.find(closer, 2);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + closer.size());
  }
  return text;
}

/// What follows each `"key":`, though its quotes or its colon may be missing.
std::vector<std::string_view> values_of_key(std::string_view text, std::string_view key) {
  const std::string small = ascii_lowercase(text);
  std::vector<std::string_view> values;
  for (std::size_t at = small.find(key); at != std::string::npos; at = small.find(key, at + 1)) {
    std::string_view rest = text.substr(at + key.size());
    if (rest.starts_with('"') || rest.starts_with('\'')) rest.remove_prefix(1);
    rest = past_comments(rest);
    if (rest.starts_with(':') || rest.starts_with('=')) values.push_back(past_comments(rest.substr(1)));
    if (rest.starts_with('[') || rest.starts_with('{')) values.push_back(rest);
  }
  return values;
}

bool seems_to_be_rules(std::string_view value) {
  const bool is_empty_list = value.starts_with('[') && past_comments(value.substr(1)).starts_with(']');
  return !value.starts_with("null") && !is_empty_list;
}

}  // namespace

std::vector<BreakRule> read_break_rules(const Field& field) {
  if (field.value.is_object()) return {read_break_rule(field)};
  if (!field.value.is_array() || field.value.size() > limits::kRules)
    field.reject(fmt::format(R"(a list of up to {} rules, such as [{{"tool": "bash"}}])", limits::kRules));
  std::vector<BreakRule> rules;
  for (const nlohmann::json& rule : field.value)
    rules.push_back(
        read_break_rule({field.file, fmt::format("rule {} of {}", rules.size() + 1, field.key), rule}));
  return rules;
}

std::string read_webhook(const Field& field) {
  std::string url(field.value.is_string() ? trim(field.value.get_ref<const std::string&>()) : "?");
  const bool is_web =
      ascii_lowercase(url).starts_with("https://") || ascii_lowercase(url).starts_with("http://");
  // The message leaves the value out, since it is a secret.
  if (!url.empty() && (!is_web || printable(url) != url))
    throw bad_config(field.file, R"("webhook" must be a URL that starts with https:// or http://)");
  return url;
}

std::string read_webhook_template(const Field& field) {
  std::string text = field.value.is_string() ? field.value.get<std::string>() : field.value.dump();
  const std::string allowed =
      fmt::format("JSON with any of {{{{{}}}}} within its strings", fmt::join(kWebhookBlanks, "}}, {{"));
  if (!nlohmann::json::accept(text)) field.reject(allowed);
  for (std::size_t open = text.find("{{"); open != std::string::npos; open = text.find("{{", open + 2)) {
    const std::string_view name =
        trim(std::string_view(text).substr(open + 2, text.find("}}", open) - open - 2));
    if (std::ranges::find(kWebhookBlanks, name) == kWebhookBlanks.end()) field.reject(allowed);
  }
  return text;
}

SettingChoices salvage_config(const Path& file, const std::string& trouble) {
  std::string text;
  try {
    std::string bytes = InputFile(file).read_at(0, limits::kConfigBytes);
    std::erase(bytes, '\0');  // of UTF-16
    for (const std::string_view line : lines_of(bytes))
      text.append(trim(line).starts_with("//") ? "" : line).push_back('\n');
  } catch (const std::system_error&) {
    return {};
  }

  SettingChoices choices;
  if (std::ranges::any_of(values_of_key(text, "breakpoints"), seems_to_be_rules))
    choices.breakpoints = BreakpointSettings{.why_rules_are_unread = trouble + '.'};
  for (const std::string_view folder : values_of_key(text, "statedir")) {
    if (!folder.starts_with('"')) continue;
    choices.state_dir =
        platform::absolute_path(folder.substr(1, folder.find('"', 1) - 1), file.parent_path());
  }
  return choices;
}

}  // namespace wi
