#include "api/housekeeping.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/filters.h"
#include "api/problems.h"
#include "api/shapes.h"
#include "api/storage.h"
#include "base/platform.h"
#include "base/text.h"
#include "housekeeping/backup.h"
#include "housekeeping/cleaning.h"
#include "housekeeping/deletion.h"
#include "housekeeping/migration.h"
#include "housekeeping/restoration.h"
#include "housekeeping/trash_work.h"

namespace wi::api {
namespace {

housekeeping::Consent consent_in(const Parameters& parameters) {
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

Json handled_json(const Report::Handled& handled) {
  const auto file_json = [](const Report::File& file) {
    return Json::object({{"path", file.path}, {"bytes", file.bytes}});
  };
  return Json::object({{"id", text_or_null(handled.id)},
                       {"agent", text_or_null(handled.agent)},
                       {"title", text_or_null(handled.title)}})
      .with_all_of(amount_json(housekeeping::amount_of(handled)))
      .with({{"files", Json::array(handled.files, file_json)}, {"records", Json::array(handled.records)}});
}

Json remark_json(const Report::Remark& remark) {
  return Json::object({{"subject", remark.subject}, {"code", remark.code}, {"reason", remark.reason}});
}

}  // namespace

Report delete_sessions(Service& service, const Parameters& parameters) {
  using enum housekeeping::Part;
  const bool is_record_only = parameters.flag("recordOnly", false);
  const bool is_artifacts_only = parameters.flag("artifactsOnly", false);
  if (is_record_only && is_artifacts_only) {
    throw Error(Fault::BadInput, "bad-parameter",
                "Ask for only the record or only the artifacts. To delete both, ask for neither.");
  }
  const housekeeping::Part part = is_record_only ? RecordOnly : (is_artifacts_only ? ArtifactsOnly : Whole);
  return housekeeping::delete_sessions(service.household(), ids_in(parameters), part, consent_in(parameters));
}

Report clean(Service& service, const Parameters& parameters) {
  std::vector<std::string_view> kinds;
  kinds.reserve(housekeeping::kChores.size());
  for (const housekeeping::Chore& chore : housekeeping::kChores)
    kinds.push_back(category_name(chore.category));
  const std::optional<std::size_t> kind = parameters.choice("kind", kinds);
  if (!kind) throw bad_parameter("kind", fmt::format("one of {}", fmt::join(kinds, ", ")), "");

  housekeeping::Chore chore = housekeeping::kChores[*kind];
  chore.keep_days = parameters.count("keepDays", chore.keep_days);
  return housekeeping::clean(service.household(), chore, agent_in(parameters), consent_in(parameters));
}

Report restore_from_trash(Service& service, const Parameters& parameters) {
  return housekeeping::restore_from_trash(service.household(), ids_in(parameters));
}

Report empty_trash(Service& service, const Parameters& parameters) {
  return housekeeping::empty_trash(service.household(), parameters.all("ids"), consent_in(parameters));
}

Report back_up(Service& service, const Parameters& parameters) {
  std::vector<std::string> ids = ids_in(parameters);
  if (std::ranges::find(ids, "all", ascii_lowercase) != ids.end()) ids.clear();
  if (!ids.empty() && !agent_in(parameters).empty())
    throw Error(Fault::BadInput, "bad-parameter", R"(An agent can be named only with "all".)");
  return housekeeping::back_up(service.household(), ids, agent_in(parameters), path_in(parameters, "output"));
}

Report restore_backup(Service& service, const Parameters& parameters) {
  return housekeeping::restore_backup(service.household(), path_in(parameters, "file"));
}

Report migrate(Service& service, const Parameters& parameters) {
  return housekeeping::migrate_artifacts(path_in(parameters, "source"), path_in(parameters, "target"),
                                         service.housekeeping_progress());
}

std::optional<Error> failure_of(const Report& report) {
  if (report.is_preview || report.failed.empty()) return std::nullopt;
  const auto& [subject, code, reason] = report.failed.front();
  const std::string more =
      report.failed.size() > 1 ? fmt::format(" {} more failed too.", report.failed.size() - 1) : "";
  return Error(Fault::Conflict, code, fmt::format("{}: {}.{}", subject, reason, more));
}

Json report_json(const Report& report) {
  Json body = Json::object({{"preview", report.is_preview},
                            {"toTrash", report.uses_trash},
                            {"items", Json::array(report.handled, handled_json)}})
                  .with_all_of(amount_json(report.amount()))
                  .with({
                      {"skipped", Json::array(report.skipped, remark_json)},
                      {"failed", Json::array(report.failed, remark_json)},
                      {"warnings", Json::array(report.warnings, warning_json)},
                      {"plan", report.is_preview ? Json(report.digest()) : Json(nullptr)},
                  });
  const std::optional<Error> failure = failure_of(report);
  return failure ? std::move(body).with_all_of(error_json(*failure)) : std::move(body);
}

Json declare_open_sessions(Service& service, const Parameters& parameters) {
  const std::vector<std::string> given = parameters.all("ids");
  std::set<std::string> ids(given.begin(), given.end());
  ids.erase("");
  service.presence().declare(service.config()->settings.state_dir, ids);
  return Json::object({{"total", ids.size()}});
}

}  // namespace wi::api
