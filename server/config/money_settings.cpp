#include "config/money_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "agents/registry.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// Calls `read` with each member that is not null, and its key in lower case. Any other key than `keys` is an
/// error, since ignoring it would give a wrong amount.
void for_each_member(const ConfigField& field, const std::vector<std::string_view>& keys, const auto& read) {
  for (const auto& [name, value] : field.value.items()) {
    const ConfigField member = field.member(name, value);
    const std::string key = ascii_lowercase(name);
    if (std::ranges::find(keys, key, ascii_lowercase) == keys.end()) {
      throw bad_config(field.file, fmt::format(R"("{}" is unknown. Did you mean "{}"?)", member.key,
                                               nearest_word(excerpt(name, 60), keys)));
    }
    if (!value.is_null()) read(key, member);
  }
}

double read_positive_number(const ConfigField& field, std::string_view allowed) {
  constexpr double kMin = 1e-9;
  constexpr double kMax = 1e12;
  if (!field.value.is_number() || field.value < kMin || field.value > kMax) field.reject(allowed);
  return field.value.get<double>();
}

std::string read_trimmed_text(const ConfigField& field, std::string_view allowed) {
  if (!field.value.is_string()) field.reject(allowed);
  std::string text(trim(field.texts(allowed).front()));
  if (text.empty()) field.reject(allowed);
  return text;
}

std::size_t read_choice(const ConfigField& field, std::span<const std::string_view> choices) {
  const std::string allowed = fmt::format("one of {}", fmt::join(choices, ", "));
  const auto chosen = std::ranges::find(choices, ascii_lowercase(read_trimmed_text(field, allowed)));
  if (chosen == choices.end()) field.reject(allowed);
  return static_cast<std::size_t>(chosen - choices.begin());
}

Budget read_budget(const ConfigField& field) {
  constexpr std::string_view kAllowed =
      R"(an object with "usd" and "per", such as {"usd": 20, "per": "day"})";
  if (!field.value.is_object()) field.reject(kAllowed);
  const std::vector<std::string_view> agents = agent_names();
  Budget budget;
  bool has_period = false;
  for_each_member(field, {"usd", "per", "agent", "project"},
                  [&](const std::string& key, const ConfigField& member) {
                    if (key == "usd")
                      budget.dollars = read_positive_number(member, "a number of US dollars above 0");
                    if (key == "per")
                      budget.period = static_cast<BudgetPeriod>(read_choice(member, kBudgetPeriodNames));
                    if (key == "agent") budget.agent = agents[read_choice(member, agents)];
                    if (key == "project")
                      budget.project = read_trimmed_text(member, "a folder's path or a project's name");
                    has_period |= key == "per";
                  });
  if (budget.dollars == 0 || !has_period) field.reject(kAllowed);
  if (platform::is_relative_or_home_path(budget.project))
    budget.project = platform::absolute_path(budget.project, field.file.parent_path()).string();
  return budget;
}

}  // namespace

std::vector<Budget> read_budgets(const ConfigField& field) {
  if (field.value.is_object()) return {read_budget(field)};
  if (!field.value.is_array() || field.value.size() > limits::kBudgets)
    field.reject(fmt::format(R"(a list of up to {} budgets, such as [{{"usd": 20, "per": "day"}}])",
                             limits::kBudgets));
  std::vector<Budget> budgets;
  for (const nlohmann::json& budget : field.value)
    budgets.push_back(read_budget({field.file, fmt::format("{}[{}]", field.key, budgets.size()), budget}));
  return budgets;
}

Currency read_currency(const ConfigField& field) {
  constexpr std::string_view kAllowed = R"(a currency with its rate, such as {"code": "CNY", "perUsd": 7.1})";
  constexpr std::string_view kAllowedCode = R"(three letters, such as "CNY")";
  if (!field.value.is_object()) field.reject(kAllowed);
  Currency currency{.code = "", .per_dollar = 0};
  for_each_member(field, {"code", "perUsd"}, [&](const std::string& key, const ConfigField& member) {
    if (key == "perusd") {
      currency.per_dollar = read_positive_number(member, "what one US dollar is worth, such as 7.1");
      return;
    }
    for (const char letter : ascii_lowercase(read_trimmed_text(member, kAllowedCode))) {
      if (letter < 'a' || letter > 'z') member.reject(kAllowedCode);
      currency.code += static_cast<char>(letter - 'a' + 'A');
    }
    if (currency.code.size() != 3) member.reject(kAllowedCode);
  });
  // People often write the yuan's other abbreviation, which is no ISO code.
  if (currency.code == "RMB") currency.code = "CNY";
  if (currency.code == "USD" && currency.per_dollar == 0) return {};
  if (currency.code.empty() || currency.per_dollar == 0 ||
      (currency.code == "USD" && currency.per_dollar != 1))
    field.reject(kAllowed);
  return currency;
}

std::string read_prices_url(const ConfigField& field) {
  std::string typed = read_trimmed_text(field, "a URL or a file's path");
  return is_http_url(typed) ? typed : platform::absolute_path(typed, field.file.parent_path()).string();
}

bool is_http_url(std::string_view text) {
  const std::string lower = ascii_lowercase(text);
  return lower.starts_with("https://") || lower.starts_with("http://");
}

}  // namespace wi
