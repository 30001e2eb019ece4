#pragma once

#include <optional>

#include "api/parameters.h"
#include "api/service.h"
#include "base/json.h"
#include "housekeeping/report.h"

/// The operations that change an agent's files. Those that remove any only preview without `force`, and with
/// `plan` act only on what that preview showed.
namespace wi::api {

using housekeeping::Report;

/// Takes `ids`, `recordOnly`, `artifactsOnly`, `force` and `plan`.
Report delete_sessions(Service& service, const Parameters& parameters);
/// Takes `kind`, `keepDays`, `agent`, `force` and `plan`.
Report clean(Service& service, const Parameters& parameters);
/// Takes `ids`.
Report restore_from_trash(Service& service, const Parameters& parameters);
/// Takes `ids`, `force` and `plan`.
Report empty_trash(Service& service, const Parameters& parameters);

// These read and write wherever they are told to, so they have no route.

/// Takes `ids`, which may be "all", `agent` and `output`.
Report back_up(Service& service, const Parameters& parameters);
/// Takes `file`.
Report restore_backup(Service& service, const Parameters& parameters);
/// Takes `source` and `target`.
Report migrate(Service& service, const Parameters& parameters);

/// Empty for a preview, and for work that is finished.
std::optional<Error> failure_of(const Report& report);
/// With `error` too, if there is a failure.
Json report_json(const Report& report);

/// Takes `ids`: the sessions that the plugin's agent has open.
Json declare_open_sessions(Service& service, const Parameters& parameters);

}  // namespace wi::api
