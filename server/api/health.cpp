#include "api/health.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "api/problems.h"
#include "api/settings.h"
#include "base/address_space.h"
#include "base/limits.h"
#include "base/platform.h"

namespace wi::api {
namespace {

Json agent_json(const std::shared_ptr<const Agent>& agent) {
  return Json::object({{"name", agent->name()},
                       {"home", agent->home().native()},
                       {"blindSpots", Json::array(agent->traits().blind_spots, warning_json)}});
}

Json limits_json() {
  return Json::object({
      {"logLineBytes", limits::kLogLineBytes},
      {"jsonDepth", limits::kJsonDepth},
      {"configBytes", limits::kConfigBytes},
      {"requestBodyBytes", limits::kRequestBodyBytes},
      {"previewBytes", limits::kPreviewBytes},
      {"folderDepth", limits::kFolderDepth},
      {"manifestBytes", limits::kManifestBytes},
      {"backupMembers", limits::kBackupMembers},
      {"editedFileBytes", limits::kEditedFileBytes},
      {"noteBytes", limits::kNoteBytes},
      {"rules", limits::kRules},
      {"hitArgumentBytes", limits::kHitArgumentBytes},
      {"connections", address_space::threads_that_fit(limits::kConnections)},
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
                     {"file", config->file.native()},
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
