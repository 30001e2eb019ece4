#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/fs/file.h"
#include "base/json.h"
#include "base/text/redaction.h"
#include "config/break_rule.h"
#include "session/prices.h"

/// config/ turns the defaults, the config file and the command line's flags into `Settings`. Start with this
/// header, which lists every setting. config_file.cpp has the table of the file's keys, and live_config.h
/// reloads the file while the server runs.
namespace wi {

struct IntegerRange {
  int min;
  int max;
};

constexpr IntegerRange kPortRange{0, 65535};
constexpr IntegerRange kEntriesPerDirRange{1, 100000};
constexpr IntegerRange kIdleMinutesRange{1, 525600};

inline constexpr IntegerRange kThresholdRange{0, 1000000};
inline constexpr IntegerRange kPercentRange{0, 100};
inline constexpr IntegerRange kHandOffTokensRange{50, 1000000};

/// A threshold of 0 is switched off.
struct CheckpointSettings {
  bool is_automatic = false;
  int quick_todos = 1;
  int full_tool_calls = 20;
  int archive_tool_calls = 50;
  int archive_context_percent = 70;
  int hand_off_tokens = 2000;

  bool operator==(const CheckpointSettings&) const = default;
};

constexpr IntegerRange kSecondsRange{1, 604800};
constexpr IntegerRange kRetriesRange{0, 100};

/// A webhook's template may have these names between double braces.
inline constexpr auto kWebhookPlaceholders = std::to_array<std::string_view>(
    {"text", "event", "status", "reason", "rule", "gate", "task", "tool", "session", "hit", "report"});
constexpr std::string_view kDefaultWebhookTemplate =
    R"({"text":"{{text}}","event":"{{event}}","status":"{{status}}","task":"{{task}}","hit":"{{hit}}"})";

struct BreakpointSettings {
  std::vector<BreakRule> rules;
  /// This holds the error if the config file is broken but seems to have rules.
  std::string unreadable_rules_reason;
  int hold_seconds = 1800;
  std::string webhook;
  std::string webhook_template{kDefaultWebhookTemplate};
  int task_pending_seconds = 300;
  int task_retries = 2;
  /// This repeats `Settings::secret_patterns`, since reports and posts are made from these settings alone.
  std::vector<std::string> secret_patterns;

  /// Returns a redactor that knows the user's patterns and the webhook's URL.
  Redactor redactor() const;
  bool operator==(const BreakpointSettings&) const = default;
};

struct ModelWindow {
  std::vector<std::string> patterns;
  std::int64_t tokens = 0;

  bool operator==(const ModelWindow&) const = default;
};

using WindowTable = std::vector<ModelWindow>;

/// The currency that amounts are shown in. JSON and prices stay in US dollars.
struct Currency {
  std::string code = "USD";
  double per_dollar = 1;

  bool operator==(const Currency&) const = default;
};

enum class BudgetPeriod : std::uint8_t { Daily, Weekly, Monthly };

inline constexpr auto kBudgetPeriodNames = std::to_array<std::string_view>({"day", "week", "month"});

struct Budget {
  double dollars = 0;
  BudgetPeriod period = BudgetPeriod::Daily;
  std::string agent;    ///< It is empty for all agents.
  std::string project;  ///< It is a folder's path or a project's name, or empty for all projects.

  std::string_view period_name() const { return kBudgetPeriodNames[static_cast<std::size_t>(period)]; }
  bool operator==(const Budget&) const = default;
};

/// The settings in force. All paths are absolute.
struct Settings {
  int port = 3090;
  int max_entries_per_dir = 1000;
  std::vector<Path> roots;
  std::vector<std::string> open_command;
  Path state_dir;
  std::map<std::string, Path> session_dirs;  ///< The key is the agent's name.
  /// These are the user's own prices, with one pattern each. They take precedence over the built-in ones.
  PriceTable prices;
  std::string prices_url = "https://models.dev/api.json";
  Currency currency;
  std::vector<Budget> budgets;
  std::vector<std::string> secret_files;
  std::vector<std::string> secret_patterns;
  int idle_minutes = 5;
  WindowTable context_windows;
  CheckpointSettings checkpoints;
  BreakpointSettings breakpoints;

  static Settings defaults();
  Redactor redactor() const { return breakpoints.redactor(); }
  bool operator==(const Settings&) const = default;
};

/// The settings that one source, the config file or the command line, sets.
struct SettingOverrides {
  std::optional<int> port;
  std::optional<int> max_entries_per_dir;
  std::vector<Path> roots;
  std::vector<std::string> open_command;
  std::optional<Path> state_dir;
  std::map<std::string, Path> session_dirs;
  std::optional<PriceTable> prices;
  std::optional<std::string> prices_url;
  std::optional<Currency> currency;
  std::optional<std::vector<Budget>> budgets;
  std::optional<std::vector<std::string>> secret_files;
  std::optional<std::vector<std::string>> secret_patterns;
  std::optional<int> idle_minutes;
  std::optional<WindowTable> context_windows;
  std::optional<bool> auto_checkpoint;
  std::vector<std::pair<int CheckpointSettings::*, int>> checkpoint_numbers;
  std::optional<BreakpointSettings> breakpoints;  ///< Only the config file can set these.

  /// Returns `settings` with these overrides applied. Roots are added to its roots, and every other value
  /// replaces the old one.
  Settings applied_to(Settings settings) const;
};

/// Returns the settings under the config file's keys. `port` is the one that the server is listening on.
Json settings_json(const Settings& settings, int port);
Json budget_json(const Budget& budget);

}  // namespace wi
