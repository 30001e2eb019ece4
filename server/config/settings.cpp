#include "config/settings.h"

#include <map>

#include "base/process/platform.h"
#include "base/process/subprocess.h"
#include "config/price_table.h"

namespace wi {
namespace {

Json path_json(const Path& path) {
  return path.native();
}

}  // namespace

Settings Settings::defaults() {
  return {.open_command = desktop::default_opener(),
          .state_dir = platform::state_home() / "workspace-inspector"};
}

Redactor BreakpointSettings::redactor() const {
  Redactor redactor(secret_patterns);
  redactor.add_known("token", webhook);
  return redactor;
}

Settings SettingOverrides::applied_to(Settings settings) const {
  settings.port = port.value_or(settings.port);
  settings.max_entries_per_dir = max_entries_per_dir.value_or(settings.max_entries_per_dir);
  settings.roots.insert(settings.roots.end(), roots.begin(), roots.end());
  if (!open_command.empty()) settings.open_command = open_command;
  settings.state_dir = state_dir.value_or(settings.state_dir);
  for (const auto& [agent, folder] : session_dirs) settings.session_dirs[agent] = folder;
  settings.prices = prices.value_or(settings.prices);
  settings.prices_url = prices_url.value_or(settings.prices_url);
  settings.currency = currency.value_or(settings.currency);
  settings.budgets = budgets.value_or(settings.budgets);
  settings.secret_files = secret_files.value_or(settings.secret_files);
  settings.secret_patterns = secret_patterns.value_or(settings.secret_patterns);
  settings.idle_minutes = idle_minutes.value_or(settings.idle_minutes);
  settings.context_windows = context_windows.value_or(settings.context_windows);
  settings.checkpoints.is_automatic = auto_checkpoint.value_or(settings.checkpoints.is_automatic);
  for (const auto& [setting, number] : checkpoint_numbers) settings.checkpoints.*setting = number;
  settings.breakpoints = breakpoints.value_or(settings.breakpoints);
  settings.breakpoints.secret_patterns = settings.secret_patterns;
  return settings;
}

Json settings_json(const Settings& settings, int port) {
  std::map<std::string, std::int64_t> windows;
  for (const ModelWindow& window : settings.context_windows) windows[window.patterns.front()] = window.tokens;
  return Json::object({
      {"port", port},
      {"maxEntriesPerDir", settings.max_entries_per_dir},
      {"roots", Json::array(settings.roots, path_json)},
      {"openCommand", Json::array(settings.open_command)},
      {"stateDir", path_json(settings.state_dir)},
      {"sessionDirs", Json::object(settings.session_dirs, path_json)},
      {"prices", price_table_json(settings.prices)},
      {"pricesUrl", without_credentials(settings.prices_url)},
      {"currency",
       Json::object({{"code", settings.currency.code}, {"perUsd", settings.currency.per_dollar}})},
      {"budgets", Json::array(settings.budgets, budget_json)},
      {"secretFiles", Json::array(settings.secret_files)},
      // A pattern may spell out the very secret that it hides.
      {"secretPatterns",
       Json::array(settings.breakpoints.secret_patterns, [](const std::string&) { return kRedactionMask; })},
      {"idleMinutes", settings.idle_minutes},
      {"contextWindows", Json::object(windows, std::identity())},
      {"autoCheckpoint", settings.checkpoints.is_automatic},
      {"checkpointTodos", settings.checkpoints.quick_todos},
      {"checkpointToolCalls", settings.checkpoints.full_tool_calls},
      {"archiveToolCalls", settings.checkpoints.archive_tool_calls},
      {"archiveContextPercent", settings.checkpoints.archive_context_percent},
      {"handOffTokens", settings.checkpoints.hand_off_tokens},
      {"breakpoints", Json::array(settings.breakpoints.rules, break_rule_json)},
      {"holdSeconds", settings.breakpoints.hold_seconds},
      // The webhook's URL is a secret, and a pattern in `secretPatterns` may spell one out.
      {"webhook", settings.breakpoints.webhook.empty() ? Json(nullptr) : Json("(set)")},
      {"webhookTemplate",
       settings.breakpoints.webhook_template == kDefaultWebhookTemplate ? Json(nullptr) : Json("(set)")},
      {"taskPendingSeconds", settings.breakpoints.task_pending_seconds},
      {"taskRetries", settings.breakpoints.task_retries},
  });
}

Json budget_json(const Budget& budget) {
  return Json::object({{"usd", budget.dollars},
                       {"per", budget.period_name()},
                       {"agent", text_or_null(budget.agent)},
                       {"project", text_or_null(budget.project)}});
}

}  // namespace wi
