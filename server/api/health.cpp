#include "api/health.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "api/problems.h"
#include "base/limits.h"
#include "base/platform.h"

namespace wi::api {
namespace {

Json path_json(const Path& path) {
  return path.native();
}

Json settings_json(const Settings& settings, int port) {
  return Json::object({
      {"port", port},
      {"maxEntriesPerDir", settings.max_entries_per_dir},
      {"roots", Json::array(settings.roots, path_json)},
      {"openCommand", Json::array(settings.open_command)},
      {"stateDir", path_json(settings.state_dir)},
      {"sessionDirs", Json::object(settings.session_dirs, path_json)},
  });
}

Json agent_json(const std::shared_ptr<const Agent>& agent) {
  return Json::object({{"name", agent->name()}, {"home", path_json(agent->home())}});
}

Json limits_json() {
  return Json::object({
      {"logLineBytes", limits::kLogLineBytes},
      {"jsonDepth", limits::kJsonDepth},
      {"configBytes", limits::kConfigBytes},
      {"requestBodyBytes", limits::kRequestBodyBytes},
      {"connections", limits::kConnections},
      {"eventStreams", limits::kEventStreams},
      {"foldersPerStream", limits::kFoldersPerStream},
  });
}

}  // namespace

std::string_view version() {
  return WORKSPACE_INSPECTOR_VERSION;
}

Json health_json(Service& service, int port) {
  const std::shared_ptr<const Config> config = service.config();
  const std::shared_ptr<History> history = service.history();
  std::vector<Warning> warnings = config->warnings;
  std::ranges::move(history->warnings(), std::back_inserter(warnings));
  if (config->settings.port != 0 && config->settings.port != port) {
    warnings.push_back(
        {"port-unavailable",
         fmt::format("Port {} could not be taken, so the server stays on {}.", config->settings.port, port)});
  }
  return Json::object({
      {"version", version()},
      {"pid", platform::process_id()},
      {"sample", service.is_sample()},
      {"config", Json::object({
                     {"file", path_json(config->file)},
                     {"exists", config->file_exists},
                     {"error", config->error},
                 })},
      {"settings", settings_json(config->settings, port)},
      {"agents", Json::array(history->agents(), agent_json)},
      {"limits", limits_json()},
      {"warnings", Json::array(warnings, warning_json)},
  });
}

}  // namespace wi::api
