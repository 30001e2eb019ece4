#include "api/doctor.h"

#include <algorithm>
#include <iterator>

#include "api/health.h"
#include "api/problems.h"
#include "api/shapes.h"
#include "api/storage.h"
#include "api/usage_report.h"
#include "base/folder.h"

namespace wi::api {
namespace {

std::uint64_t bytes_in(const Path& folder) {
  std::uint64_t bytes = 0;
  for (const FolderEntry& entry : entries_of(folder)) {
    if (entry.kind == FileKind::Regular) bytes += status_of(folder / entry.name).value_or(FileStatus{}).size;
  }
  return bytes;
}

/// A folder that may not be listed looks like an empty one to everything else.
void note_closed_folders(const Agent& agent, std::vector<Warning>& warnings) {
  for (const ChangeProbe& searched : agent.find_logs().probes) {
    const Path path = searched.path();
    if (!is_folder(path)) continue;
    const std::optional<Folder> folder = Folder::open(path);
    if (!folder || !folder->entries())
      warnings.push_back({"unreadable-folder", path.string() + " may not be listed."});
  }
}

Json agent_json(const Findings::OfAgent& found) {
  return Json::object({
      {"name", found.agent->name()},
      {"home", found.agent->home().native()},
      {"logFolder", found.agent->log_folder().native()},
      {"exists", found.has_log_folder},
      {"sessions", found.sessions},
      {"subagents", found.subagents},
      {"bytes", found.bytes},
  });
}

Json troubled_json(const Session& session) {
  return Json::object({
      {"id", session.id},
      {"agent", session.agent->name()},
      {"log", session.log.native()},
      {"readable", !session.summary.about.refusal},
      {"warnings", Json::array(session.summary.about.warnings(), warning_json)},
  });
}

}  // namespace

Findings examine(Service& service) {
  const std::shared_ptr<History> history = service.history();
  Findings findings{.config = service.config(), .unpriced_models = report_usage(service, {}).unpriced_models};
  findings.warnings = findings.config->warnings;
  std::vector<Shelved> logs = history->library().surveyor().logs(Patience::WaitForAll);
  std::ranges::sort(logs, {}, &Shelved::log);
  const std::map<const Shelved*, AboutFold> damage = history->library().surveyor().find_damage(logs);
  for (const auto& agent : history->agents()) {
    Findings::OfAgent& found =
        findings.agents.emplace_back(Findings::OfAgent{agent, status_of(agent->log_folder()).has_value()});
    note_closed_folders(*agent, findings.warnings);
    for (const Shelved& log : logs) {
      if (log.source != agent) continue;
      ++(log.is_subagent ? found.subagents : found.sessions);
      found.bytes += log.status.size;
      if (!damage.contains(&log)) continue;
      Session& troubled = findings.troubled.emplace_back(history->skimmed(log));
      troubled.summary.about = damage.at(&log);
    }
  }
  std::ranges::move(history->warnings(), std::back_inserter(findings.warnings));
  findings.state_bytes = bytes_in(findings.config->settings.state_dir);
  findings.storage = measure_storage(service, {{{"limit", "5"}}});
  return findings;
}

Json findings_json(const Findings& findings) {
  const Config& config = *findings.config;
  return Json::object({
      {"version", version()},
      {"config", Json::object({{"file", config.file.native()}, {"exists", config.file_exists}})},
      {"state",
       Json::object({{"folder", config.settings.state_dir.native()}, {"bytes", findings.state_bytes}})},
      {"agents", Json::array(findings.agents, agent_json)},
      {"troubledLogs", Json::array(findings.troubled, troubled_json)},
      {"unpricedModels", Json::array(findings.unpriced_models, text_or_null)},
      {"storage", storage_json(findings.storage)},
      {"warnings", Json::array(findings.warnings, warning_json)},
  });
}

}  // namespace wi::api
