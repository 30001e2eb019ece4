#include "config/config_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "base/text/text.h"
#include "config/field.h"
#include "config/json_with_comments.h"
#include "config/money_settings.h"
#include "config/price_table.h"

namespace wi {
namespace {

using Value = nlohmann::json;

BreakRule read_break_rule(const ConfigField& field) {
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

std::vector<BreakRule> read_break_rules(const ConfigField& field) {
  if (field.value.is_object()) return {read_break_rule(field)};
  if (!field.value.is_array() || field.value.size() > limits::kRules)
    field.reject(fmt::format(R"(a list of up to {} rules, such as [{{"tool": "bash"}}])", limits::kRules));
  std::vector<BreakRule> rules;
  for (const nlohmann::json& rule : field.value)
    rules.push_back(
        read_break_rule({field.file, fmt::format("rule {} of {}", rules.size() + 1, field.key), rule}));
  return rules;
}

std::vector<std::string> read_secret_patterns(const ConfigField& field) {
  std::vector<std::string> patterns =
      field.texts(R"(a list of regular expressions, such as ["ACME-[0-9]{8}"])");
  for (std::string& pattern : patterns) {
    // People who know JavaScript write a pattern between slashes.
    const std::size_t closing = pattern.rfind('/');
    if (pattern.starts_with('/') && closing > 1 &&
        pattern.find_first_not_of("gimu", closing + 1) == std::string::npos)
      pattern =
          (pattern.find('i', closing) != std::string::npos ? "(?i)" : "") + pattern.substr(1, closing - 1);
    const std::optional<std::string> fault = pattern.find('\b') != std::string::npos
                                                 ? R"(in JSON, \b must be written \\b)"
                                                 : fault_in_secret_pattern(pattern);
    if (fault) {
      throw bad_config(field.file, fmt::format("pattern {} of {} cannot be used: {}",
                                               &pattern - patterns.data() + 1, field.key, *fault));
    }
  }
  return patterns;
}

std::string read_webhook(const ConfigField& field) {
  std::string url(field.value.is_string() ? trim(field.value.get_ref<const std::string&>()) : "?");
  // The message leaves the value out, since it is a secret.
  if (!url.empty() && (!is_http_url(url) || printable(url) != url))
    throw bad_config(field.file, R"("webhook" must be a URL that starts with https:// or http://)");
  return url;
}

std::string read_webhook_template(const ConfigField& field) {
  std::string text = field.value.is_string() ? field.value.get<std::string>() : field.value.dump();
  const std::string allowed = fmt::format("JSON with any of {{{{{}}}}} within its strings",
                                          fmt::join(kWebhookPlaceholders, "}}, {{"));
  if (!nlohmann::json::accept(text)) field.reject(allowed);
  for (std::size_t open = text.find("{{"); open != std::string::npos; open = text.find("{{", open + 2)) {
    const std::string_view name =
        trim(std::string_view(text).substr(open + 2, text.find("}}", open) - open - 2));
    if (std::ranges::find(kWebhookPlaceholders, name) == kWebhookPlaceholders.end()) field.reject(allowed);
  }
  return text;
}

struct Key {
  std::string_view name;
  void (*read)(const ConfigField& field, SettingOverrides& overrides);
};

template <int CheckpointSettings::* kSetting, const IntegerRange& kRange>
void read_checkpoint_number(const ConfigField& field, SettingOverrides& overrides) {
  overrides.checkpoint_numbers.emplace_back(kSetting, field.whole_number(kRange));
}

BreakpointSettings& breakpoints_of(SettingOverrides& overrides) {
  return overrides.breakpoints ? *overrides.breakpoints : overrides.breakpoints.emplace();
}

/// This table has every key of the config file. A new setting needs a row here, and its fields in settings.h.
constexpr std::array kKeys{
    Key{"port", [](const ConfigField& field,
                   SettingOverrides& overrides) { overrides.port = field.whole_number(kPortRange); }},
    Key{"maxEntriesPerDir",
        [](const ConfigField& field, SettingOverrides& overrides) {
          overrides.max_entries_per_dir = field.whole_number(kEntriesPerDirRange);
        }},
    Key{"roots",
        [](const ConfigField& field, SettingOverrides& overrides) {
          overrides.roots = field.folders(R"(a list of folders, such as ["~/projects"])");
        }},
    Key{"openCommand",
        [](const ConfigField& field, SettingOverrides& overrides) {
          overrides.open_command = field.texts(R"(a program and its arguments, such as ["code", "-r"])");
        }},
    Key{"stateDir",
        [](const ConfigField& field, SettingOverrides& overrides) { overrides.state_dir = field.folder(); }},
    Key{"sessionDirs",
        [](const ConfigField& field, SettingOverrides& overrides) {
          overrides.session_dirs = field.folders_by_agent();
        }},
    Key{"prices", [](const ConfigField& field,
                     SettingOverrides& overrides) { overrides.prices = read_price_overrides(field); }},
    Key{"pricesUrl", [](const ConfigField& field,
                        SettingOverrides& overrides) { overrides.prices_url = read_prices_url(field); }},
    Key{"currency", [](const ConfigField& field,
                       SettingOverrides& overrides) { overrides.currency = read_currency(field); }},
    Key{"budgets", [](const ConfigField& field,
                      SettingOverrides& overrides) { overrides.budgets = read_budgets(field); }},
    Key{"idleMinutes",
        [](const ConfigField& field, SettingOverrides& overrides) {
          overrides.idle_minutes = field.whole_number(kIdleMinutesRange);
        }},
    Key{"contextWindows",
        [](const ConfigField& field, SettingOverrides& overrides) {
          overrides.context_windows = read_window_overrides(field);
        }},
    Key{"secretFiles",
        [](const ConfigField& field, SettingOverrides& overrides) {
          overrides.secret_files =
              field.texts(R"(a list of file names or patterns, such as [".env", "*.pem"])");
        }},
    Key{"secretPatterns",
        [](const ConfigField& field, SettingOverrides& overrides) {
          overrides.secret_patterns = read_secret_patterns(field);
        }},
    Key{"autoCheckpoint", [](const ConfigField& field,
                             SettingOverrides& overrides) { overrides.auto_checkpoint = field.flag(); }},
    Key{"checkpointTodos", read_checkpoint_number<&CheckpointSettings::quick_todos, kThresholdRange>},
    Key{"checkpointToolCalls", read_checkpoint_number<&CheckpointSettings::full_tool_calls, kThresholdRange>},
    Key{"archiveToolCalls", read_checkpoint_number<&CheckpointSettings::archive_tool_calls, kThresholdRange>},
    Key{"archiveContextPercent",
        read_checkpoint_number<&CheckpointSettings::archive_context_percent, kPercentRange>},
    Key{"handOffTokens", read_checkpoint_number<&CheckpointSettings::hand_off_tokens, kHandOffTokensRange>},
    Key{"breakpoints",
        [](const ConfigField& field, SettingOverrides& overrides) {
          breakpoints_of(overrides).rules = read_break_rules(field);
        }},
    Key{"holdSeconds",
        [](const ConfigField& field, SettingOverrides& overrides) {
          breakpoints_of(overrides).hold_seconds = field.whole_number(kSecondsRange);
        }},
    Key{"webhook",
        [](const ConfigField& field, SettingOverrides& overrides) {
          breakpoints_of(overrides).webhook = read_webhook(field);
        }},
    Key{"webhookTemplate",
        [](const ConfigField& field, SettingOverrides& overrides) {
          breakpoints_of(overrides).webhook_template = read_webhook_template(field);
        }},
    Key{"taskPendingSeconds",
        [](const ConfigField& field, SettingOverrides& overrides) {
          breakpoints_of(overrides).task_pending_seconds = field.whole_number(kSecondsRange);
        }},
    Key{"taskRetries",
        [](const ConfigField& field, SettingOverrides& overrides) {
          breakpoints_of(overrides).task_retries = field.whole_number(kRetriesRange);
        }},
};

Warning unknown_key(const Path& file, std::string_view key) {
  const std::string shown = excerpt(key, 60);
  std::vector<std::string_view> known(kKeys.size());
  std::ranges::transform(kKeys, known.begin(), &Key::name);
  return {"unknown-key", fmt::format(R"({}: the key "{}" is unknown and ignored. Did you mean "{}"?)",
                                     file.string(), shown, nearest_word(shown, known))};
}

/// The parser's own message quotes raw bytes and token names, so this shows the user's line instead.
std::string describe_syntax_error(std::string_view text, std::size_t bytes_read) {
  const std::string_view before = text.substr(0, text.find_last_not_of(" \t\r\n", bytes_read - 1));
  const std::string_view from_line = text.substr(before.rfind('\n') + 1);
  return fmt::format(
      "syntax error at or just before line {}, `{}`. Allowed is JSON with comments: plain double "
      "quotes, and a comma between items",
      std::ranges::count(before, '\n') + 1, excerpt(from_line.substr(0, from_line.find('\n')), 80));
}

Value parse_json(std::string_view text, const Path& file) {
  // The parser takes a NUL for the end of the text, and would silently drop the rest.
  if (text.find('\0') != std::string_view::npos) {
    throw bad_config(file, "it holds NUL bytes, as UTF-16 does. Save it as UTF-8");
  }
  std::vector<std::set<std::string>> keys;  // There is one set for each object that is still open.
  const auto check = [&](int depth, Value::parse_event_t event, Value& parsed) {
    if (std::cmp_greater(depth, limits::kJsonDepth)) {
      throw bad_config(file, fmt::format("it nests deeper than {}", limits::kJsonDepth));
    }
    if (event == Value::parse_event_t::object_start) keys.emplace_back();
    if (event == Value::parse_event_t::object_end) keys.pop_back();
    if (event == Value::parse_event_t::key &&
        !keys.back().insert(ascii_lowercase(parsed.get<std::string>())).second) {
      throw bad_config(file, fmt::format("{} is set twice. Keep one", excerpt(parsed.dump(), 60)));
    }
    return true;
  };

  try {
    const bool holds_only_comments = Value::accept(std::string(text) + "\n{}", /*ignore_comments=*/true);
    if (holds_only_comments) return Value::object();
    return Value::parse(without_trailing_commas(text), check, /*allow_exceptions=*/true,
                        /*ignore_comments=*/true);
  } catch (const Value::parse_error& error) {
    throw bad_config(file, describe_syntax_error(text, std::min(error.byte, text.size())));
  } catch (const Value::out_of_range&) {
    throw bad_config(file, "a number in it is too large");
  }
}

}  // namespace

ConfigFile read_config_file(const Path& file) {
  try {
    const InputFile input(file);
    if (input.status().size > limits::kConfigBytes) {
      throw bad_config(file, fmt::format("it is larger than {} MiB", limits::kConfigBytes / limits::kMiB));
    }
    return parse_config(input.read_at(0, limits::kConfigBytes), file);
  } catch (const std::system_error& error) {
    throw bad_config(file, fmt::format("cannot read the config file: {}", error.code().message()));
  }
}

ConfigFile parse_config(std::string_view text, const Path& file) {
  const Value root = parse_json(text, file);
  if (!root.is_object()) throw bad_config(file, R"(it must hold one object, such as {"port": 3090})");

  ConfigFile config;
  for (const auto& [name, value] : root.items()) {
    const auto* key = std::ranges::find(kKeys, ascii_lowercase(name),
                                        [](const Key& known) { return ascii_lowercase(known.name); });
    if (key == kKeys.end()) {
      if (name != "$schema") config.warnings.push_back(unknown_key(file, name));
    } else if (!value.is_null()) {
      key->read({file, std::string(key->name), value}, config.overrides);
    }
  }
  return config;
}

}  // namespace wi
