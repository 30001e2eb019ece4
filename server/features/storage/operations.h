#pragma once

#include <optional>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/storage/report.h"

/// The operations that change an agent's files. Those that remove any only preview without `force`, and with
/// `plan` act only on what that preview showed.
namespace wi::storage {

/// Takes `ids`, `recordOnly`, `artifactsOnly`, `force` and `plan`.
OperationReport delete_sessions(Service& service, const Parameters& parameters);
/// Takes `kind`, `keepDays`, `agent`, `force` and `plan`.
OperationReport clean(Service& service, const Parameters& parameters);
/// Takes `ids`.
OperationReport restore_from_trash(Service& service, const Parameters& parameters);
/// Takes `ids`, `force` and `plan`.
OperationReport empty_trash(Service& service, const Parameters& parameters);

// These read and write wherever they are told to, so they have no route.

/// Takes `ids`, which may be "all", `agent` and `output`.
OperationReport back_up(Service& service, const Parameters& parameters);
/// Takes `file`.
OperationReport restore_backup(Service& service, const Parameters& parameters);
/// Takes `source` and `target`.
OperationReport migrate(Service& service, const Parameters& parameters);

/// Empty for a preview, and for work that is finished.
std::optional<Error> failure_of(const OperationReport& report);
/// With `error` too, if there is a failure.
Json report_json(const OperationReport& report);

}  // namespace wi::storage
