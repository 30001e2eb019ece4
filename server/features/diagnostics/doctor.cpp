#include "features/diagnostics/doctor.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <ranges>
#include <tuple>

#include "app/common_json.h"
#include "base/fs/folder.h"
#include "base/process/platform.h"
#include "features/usage/report.h"

namespace wi::diagnostics {
namespace {

std::uint64_t bytes_in(const Path& folder) {
  std::uint64_t bytes = 0;
  for (const FolderEntry& entry : entries_of(folder)) {
    if (entry.kind == FileKind::Regular) bytes += status_of(folder / entry.name).value_or(FileStatus{}).size;
  }
  return bytes;
}

/// Warns of each log folder that may not be listed, which would otherwise pass for an empty one.
void warn_of_unreadable_folders(const Agent& agent, std::vector<Warning>& warnings) {
  for (const ChangeProbe& searched : agent.find_logs().probes) {
    const Path path = searched.path();
    if (!is_folder(path)) continue;
    const std::optional<Folder> folder = Folder::open(path);
    if (!folder || !folder->entries())
      warnings.push_back({"unreadable-folder", path.string() + " may not be listed."});
  }
}

std::vector<DoctorReport::Copies> copies_among(std::vector<IndexedLog> logs) {
  std::erase_if(logs, std::mem_fn(&IndexedLog::is_set_aside));
  std::vector<DoctorReport::Copies> found;
  for (const std::vector<IndexedLog*>& ranked : find_copies(logs, std::mem_fn(&IndexedLog::history_length))) {
    const IndexedLog& used = *ranked.front();
    found.push_back({used.agent, used.id, used.log});
    for (const IndexedLog* other : std::span(ranked).subspan(1))
      found.back().other_logs.push_back(other->log);
  }
  return found;
}

std::vector<DoctorReport::UnknownKind> unknown_kinds_in(const std::vector<IndexedLog>& logs,
                                                        SummaryIndexer& summaries) {
  std::map<std::tuple<std::string_view, std::string, std::string>, DoctorReport::UnknownKind> by_kind;
  for (const IndexedLog& log : logs) {
    if (!log.has_unknown_lines) continue;
    const SessionSummary summary = summaries.summary(log);
    for (const auto& [kind, version, count] : summary.about.unknown_lines) {
      const DoctorReport::UnknownKind first{log.agent, version, kind, 0, 0, log.log};
      DoctorReport::UnknownKind& total = by_kind.try_emplace({log.agent, version, kind}, first).first->second;
      total.lines += count;
      ++total.logs;
    }
  }
  const auto totals = std::views::values(by_kind);
  return {totals.begin(), totals.end()};
}

Json copies_json(const DoctorReport::Copies& copies) {
  return Json::object({{"id", copies.id},
                       {"agent", copies.agent},
                       {"used", copies.used_log},
                       {"others", Json::array(copies.other_logs)}});
}

Json unknown_kind_json(const DoctorReport::UnknownKind& unknown) {
  return Json::object({
      {"agent", unknown.agent},
      {"version", text_or_null(unknown.agent_version)},
      {"kind", unknown.kind},
      {"count", unknown.lines},
      {"logs", unknown.logs},
      {"example", unknown.example_log},
  });
}

Json agent_json(const DoctorReport::AgentTotals& totals) {
  return Json::object({
      {"name", totals.agent->name()},
      {"home", totals.agent->home().native()},
      {"logFolder", totals.agent->log_folder().native()},
      {"exists", totals.has_log_folder},
      {"sessions", totals.sessions},
      {"subagents", totals.subagents},
      {"bytes", totals.bytes},
  });
}

Json damaged_session_json(const Session& session) {
  return Json::object({
      {"id", session.id},
      {"agent", session.agent->name()},
      {"log", session.log.native()},
      {"readable", !session.summary.about.unreadable_reason},
      {"warnings", Json::array(session.summary.about.warnings(), warning_json)},
  });
}

}  // namespace

DoctorReport make_doctor_report(Service& service) {
  const std::shared_ptr<History> history = service.history();
  const usage::UsageReport spending = usage::report_usage(service, {});
  DoctorReport report{
      .config = service.config(), .unpriced_models = spending.unpriced_models, .prices = service.prices()};
  report.warnings = report.config->warnings;
  std::ranges::copy(report.prices->warnings, std::back_inserter(report.warnings));
  for (const usage::PriceNote& note : spending.notes)
    report.warnings.push_back({std::string(note.code), note.message});
  std::vector<IndexedLog> logs = history->all_sessions().summary_indexer().logs(IndexWait::WaitForAll);
  std::ranges::sort(logs, {}, &IndexedLog::log);
  const std::map<const IndexedLog*, AboutFold> damage =
      history->all_sessions().summary_indexer().find_damage(logs);
  for (const auto& agent : history->agents()) {
    DoctorReport::AgentTotals& totals = report.agents.emplace_back(
        DoctorReport::AgentTotals{agent, status_of(agent->log_folder()).has_value()});
    warn_of_unreadable_folders(*agent, report.warnings);
    for (const IndexedLog& log : logs) {
      if (log.source != agent) continue;
      if (!log.is_set_aside) ++(log.is_subagent ? totals.subagents : totals.sessions);
      totals.bytes += log.status.size;
      if (!damage.contains(&log)) continue;
      Session& damaged = report.damaged_sessions.emplace_back(history->summary_only(log));
      damaged.summary.about = damage.at(&log);
    }
  }
  report.copies = copies_among(logs);
  report.unknown_kinds = unknown_kinds_in(logs, history->all_sessions().summary_indexer());
  std::ranges::move(history->warnings(), std::back_inserter(report.warnings));
  report.state_bytes = bytes_in(report.config->settings.state_dir);
  report.enforcement = breakpoints::check_enforcement(service, platform::absolute_path("."));
  report.storage = storage::measure_storage(service, {{{"limit", "5"}}});
  return report;
}

Json doctor_json(const DoctorReport& report) {
  const Config& config = *report.config;
  return Json::object({
      {"version", kVersion},
      {"config", Json::object({{"file", config.file.native()}, {"exists", config.file_exists}})},
      {"state",
       Json::object({{"folder", config.settings.state_dir.native()}, {"bytes", report.state_bytes}})},
      {"agents", Json::array(report.agents, agent_json)},
      {"troubledLogs", Json::array(report.damaged_sessions, damaged_session_json)},
      {"copies", Json::array(report.copies, copies_json)},
      {"unknownLines", Json::array(report.unknown_kinds, unknown_kind_json)},
      {"unpricedModels", Json::array(report.unpriced_models, text_or_null)},
      {"prices", price_source_json(*report.prices)},
      {"enforcement", Json::array(report.enforcement, breakpoints::enforcement_json)},
      {"storage", storage::storage_json(report.storage)},
      {"warnings", Json::array(report.warnings, warning_json)},
  });
}

}  // namespace wi::diagnostics
