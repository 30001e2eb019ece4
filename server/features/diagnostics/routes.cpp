#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "app/common_json.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "config/settings.h"
#include "features/diagnostics/doctor.h"
#include "features/diagnostics/feature.h"

namespace wi::diagnostics {
namespace {

Json installed_agent_json(const std::shared_ptr<const Agent>& agent) {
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
      {"budgets", limits::kBudgets},
      {"priceTableBytes", limits::kPriceTableBytes},
      {"hitArgumentBytes", limits::kHitArgumentBytes},
      {"connections", address_space::threads_that_fit(limits::kConnections)},
      {"eventStreams", limits::kEventStreams},
      {"foldersPerStream", limits::kFoldersPerStream},
  });
}

Json progress_json(const Progress& progress) {
  const std::uint64_t total = progress.total;
  if (total == 0) return nullptr;
  return Json::object({{"doneBytes", std::min(total, progress.done.load())}, {"totalBytes", total}});
}

/// `port` is the one being listened on, which the settings do not tell if they ask for port 0.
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
      {"version", kVersion},
      {"pid", platform::process_id()},
      {"sample", service.is_sample()},
      {"config", Json::object({
                     {"file", config->file.native()},
                     {"exists", config->file_exists},
                     {"error", config->error},
                 })},
      {"settings", settings_json(config->settings, port)},
      {"agents", Json::array(history->agents(), installed_agent_json)},
      {"limits", limits_json()},
      {"warnings", Json::array(warnings, warning_json)},
  });
}

/// Says how far the summary index, the text index and housekeeping have come. Each is null while it is idle.
Json indexing_json(Service& service) {
  const std::shared_ptr<History> history = service.history();
  AllSessions& all_sessions = history->all_sessions();
  return Json::object({{"sessions", progress_json(all_sessions.summary_indexer().progress())},
                       {"text", progress_json(all_sessions.text().progress())},
                       {"edits", progress_json(all_sessions.edits().progress())},
                       {"housekeeping", progress_json(service.work_progress())}});
}

Response get_health(const RouteInput& input) {
  return Response::json(health_json(input.service, input.port));
}

Response get_doctor(const RouteInput& input) {
  return Response::json(doctor_json(make_doctor_report(input.service)));
}

Response get_indexing(const RouteInput& input) {
  return Response::json(indexing_json(input.service));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/health", get_health},
      {"GET", "/api/v1/doctor", get_doctor, MemoryUse::Large},
      {"GET", "/api/v1/indexing", get_indexing},
  };
}

}  // namespace wi::diagnostics
