#pragma once

#include "app/parameters.h"
#include "app/service.h"
#include "features/storage/report.h"

/// Each function reads one operation's parameters, from a request or a command line, and runs the operation.
/// An operation that removes files only previews unless `force` is set. If `plan` is given too, it acts only
/// on the files that the preview with that plan showed.
namespace wi::storage {

/// Takes `ids`, `recordOnly`, `artifactsOnly`, `evenIfOpen`, `force` and `plan`.
OperationReport delete_sessions(Service& service, const Parameters& parameters);
/// Takes `kind`, `keepDays`, `agent`, `force` and `plan`.
OperationReport clean(Service& service, const Parameters& parameters);
/// Takes `ids`.
OperationReport restore_from_trash(Service& service, const Parameters& parameters);
/// Takes `ids`, `force` and `plan`.
OperationReport empty_trash(Service& service, const Parameters& parameters);

// The operations below read and write any path that they are given, so they are commands without a route.

/// Takes `ids`, which may be "all", `agent` and `output`.
OperationReport back_up(Service& service, const Parameters& parameters);
/// Takes `file`.
OperationReport restore_backup(Service& service, const Parameters& parameters);
/// Takes `source` and `target`.
OperationReport migrate(Service& service, const Parameters& parameters);

}  // namespace wi::storage
