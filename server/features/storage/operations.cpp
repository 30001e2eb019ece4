#include "features/storage/operations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/common_json.h"
#include "app/parameters.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/storage/backup.h"
#include "features/storage/backup_restore.h"
#include "features/storage/cleaning.h"
#include "features/storage/deletion.h"
#include "features/storage/disk_usage.h"
#include "features/storage/transfer.h"
#include "features/storage/trash.h"

namespace wi::storage {
namespace {

Consent consent_in(const Parameters& parameters) {
  return {parameters.flag("force", false), parameters.text("plan").value_or("")};
}

std::vector<std::string> ids_in(const Parameters& parameters) {
  std::vector<std::string> ids = parameters.all("ids");
  if (ids.empty()) throw bad_parameter("ids", "at least one id", "");
  return ids;
}

Path path_in(const Parameters& parameters, const std::string& name) {
  if (const std::optional<std::string> typed = parameters.text(name)) return platform::absolute_path(*typed);
  throw bad_parameter(name, "a path", "");
}

Json handled_json(const OperationReport::Handled& handled) {
  const auto file_json = [](const OperationReport::File& file) {
    return Json::object({{"path", file.path}, {"bytes", file.bytes}});
  };
  return Json::object({{"id", text_or_null(handled.id)},
                       {"agent", text_or_null(handled.agent)},
                       {"title", text_or_null(handled.title)}})
      .with_all_of(disk_usage_json(disk_usage_of(handled)))
      .with({{"files", Json::array(handled.files, file_json)}, {"records", Json::array(handled.records)}});
}

Json remark_json(const OperationReport::Remark& remark) {
  return Json::object({{"subject", remark.subject}, {"code", remark.code}, {"reason", remark.reason}});
}

}  // namespace

OperationReport delete_sessions(Service& service, const Parameters& parameters) {
  using enum DeletionScope;
  const bool is_record_only = parameters.flag("recordOnly", false);
  const bool is_artifacts_only = parameters.flag("artifactsOnly", false);
  if (is_record_only && is_artifacts_only) {
    throw Error(ErrorKind::BadInput, "bad-parameter",
                "Ask for only the record or only the artifacts. To delete both, ask for neither.");
  }
  const DeletionScope part = is_record_only ? RecordOnly : (is_artifacts_only ? ArtifactsOnly : Whole);
  return delete_sessions(StorageContext::of(service), ids_in(parameters), part, consent_in(parameters));
}

OperationReport clean(Service& service, const Parameters& parameters) {
  std::vector<std::string_view> kinds;
  kinds.reserve(kCleanRules.size());
  for (const CleanRule& chore : kCleanRules) kinds.push_back(category_name(chore.category));
  const std::optional<std::size_t> kind = parameters.choice("kind", kinds);
  if (!kind) throw bad_parameter("kind", fmt::format("one of {}", fmt::join(kinds, ", ")), "");

  CleanRule chore = kCleanRules[*kind];
  chore.keep_days = parameters.count("keepDays", chore.keep_days);
  return clean(StorageContext::of(service), chore, agent_in(parameters), consent_in(parameters));
}

OperationReport restore_from_trash(Service& service, const Parameters& parameters) {
  return restore_from_trash(StorageContext::of(service), ids_in(parameters));
}

OperationReport empty_trash(Service& service, const Parameters& parameters) {
  return empty_trash(StorageContext::of(service), parameters.all("ids"), consent_in(parameters));
}

OperationReport back_up(Service& service, const Parameters& parameters) {
  std::vector<std::string> ids = ids_in(parameters);
  if (std::ranges::find(ids, "all", ascii_lowercase) != ids.end()) ids.clear();
  if (!ids.empty() && !agent_in(parameters).empty())
    throw Error(ErrorKind::BadInput, "bad-parameter", R"(An agent can be named only with "all".)");
  return back_up(StorageContext::of(service), ids, agent_in(parameters), path_in(parameters, "output"));
}

OperationReport restore_backup(Service& service, const Parameters& parameters) {
  return restore_backup(StorageContext::of(service), path_in(parameters, "file"));
}

OperationReport migrate(Service& service, const Parameters& parameters) {
  return migrate_artifacts(path_in(parameters, "source"), path_in(parameters, "target"),
                           service.work_progress());
}

std::optional<Error> failure_of(const OperationReport& report) {
  if (report.is_preview || report.failed.empty()) return std::nullopt;
  const auto& [subject, code, reason] = report.failed.front();
  const std::string more =
      report.failed.size() > 1 ? fmt::format(" {} more failed too.", report.failed.size() - 1) : "";
  return Error(ErrorKind::Conflict, code, fmt::format("{}: {}.{}", subject, reason, more));
}

Json report_json(const OperationReport& report) {
  Json body = Json::object({{"preview", report.is_preview},
                            {"toTrash", report.uses_trash},
                            {"items", Json::array(report.handled, handled_json)}})
                  .with_all_of(disk_usage_json(report.disk_usage()))
                  .with({
                      {"skipped", Json::array(report.skipped, remark_json)},
                      {"failed", Json::array(report.failed, remark_json)},
                      {"warnings", Json::array(report.warnings, warning_json)},
                      {"plan", report.is_preview ? Json(report.digest()) : Json(nullptr)},
                  });
  const std::optional<Error> failure = failure_of(report);
  return failure ? std::move(body).with_all_of(error_json(*failure)) : std::move(body);
}

}  // namespace wi::storage
