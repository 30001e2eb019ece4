#include "features/storage/operations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/parameters.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/storage/backup.h"
#include "features/storage/backup_restore.h"
#include "features/storage/cleaning.h"
#include "features/storage/deletion.h"
#include "features/storage/disk_usage.h"
#include "features/storage/session_titles.h"
#include "features/storage/transfer.h"
#include "features/storage/trash.h"

namespace wi::storage {
namespace {

Confirmation confirmation_in(const Parameters& parameters) {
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

}  // namespace

OperationReport delete_sessions(Service& service, const Parameters& parameters) {
  using enum DeletionScope;
  const bool is_record_only = parameters.flag("recordOnly", false);
  const bool is_artifacts_only = parameters.flag("artifactsOnly", false);
  if (is_record_only && is_artifacts_only) {
    throw Error(ErrorKind::BadInput, "bad-parameter",
                "Ask for only the record or only the artifacts. To delete both, ask for neither.");
  }
  const DeletionScope scope = is_record_only ? RecordOnly : (is_artifacts_only ? ArtifactsOnly : Whole);
  const IfTurnIsOpen if_open =
      parameters.flag("evenIfOpen", false) ? IfTurnIsOpen::Delete : IfTurnIsOpen::Refuse;
  const auto context = StorageContext::of(service);
  return with_titles(
      context, delete_sessions(context, ids_in(parameters), scope, confirmation_in(parameters), if_open));
}

OperationReport clean(Service& service, const Parameters& parameters) {
  std::vector<std::string_view> kinds;
  kinds.reserve(kCleanRules.size());
  for (const CleanRule& rule : kCleanRules) kinds.push_back(category_name(rule.category));
  const std::optional<std::size_t> kind = parameters.choice("kind", kinds);
  if (!kind) throw bad_parameter("kind", fmt::format("one of {}", fmt::join(kinds, ", ")), "");

  CleanRule rule = kCleanRules[*kind];
  rule.keep_days = parameters.count("keepDays", rule.keep_days);
  const auto context = StorageContext::of(service);
  return with_titles(context, clean(context, rule, agent_parameter(parameters), confirmation_in(parameters)));
}

OperationReport restore_from_trash(Service& service, const Parameters& parameters) {
  const auto context = StorageContext::of(service);
  return with_titles(context, restore_from_trash(context, ids_in(parameters)));
}

OperationReport empty_trash(Service& service, const Parameters& parameters) {
  return empty_trash(StorageContext::of(service), parameters.all("ids"), confirmation_in(parameters));
}

OperationReport back_up(Service& service, const Parameters& parameters) {
  std::vector<std::string> ids = ids_in(parameters);
  if (std::ranges::find(ids, "all", ascii_lowercase) != ids.end()) ids.clear();
  if (!ids.empty() && !agent_parameter(parameters).empty())
    throw Error(ErrorKind::BadInput, "bad-parameter", R"(An agent can be named only with "all".)");
  const auto context = StorageContext::of(service);
  return with_titles(context,
                     back_up(context, ids, agent_parameter(parameters), path_in(parameters, "output")));
}

OperationReport restore_backup(Service& service, const Parameters& parameters) {
  const auto context = StorageContext::of(service);
  return with_titles(context, restore_backup(context, path_in(parameters, "file")));
}

OperationReport migrate(Service& service, const Parameters& parameters) {
  return migrate_artifacts(path_in(parameters, "source"), path_in(parameters, "target"),
                           service.work_progress());
}

}  // namespace wi::storage
