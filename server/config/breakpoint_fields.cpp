#include "config/breakpoint_fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/limits.h"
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

}  // namespace wi
