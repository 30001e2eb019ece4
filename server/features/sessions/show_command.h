#pragma once

#include <string>

#include "cli/terminal.h"
#include "config/settings.h"
#include "features/usage/session_cost.h"
#include "history/history.h"

namespace wi::sessions {

/// The parts of `show` that explain a session. Each is empty when there is nothing to say.

std::string window_rows(const ContextFigures& figures, const Terminal& terminal);
std::string heaviest_rows(const SessionRecords& records, const Terminal& terminal);
std::string cost_rows(const usage::FamilyCost& cost, const Terminal& terminal);
std::string cache_rows(const usage::FamilyCost& cost, const Terminal& terminal);
std::string tool_rows(const SessionRecords& records, const Terminal& terminal);

/// What the panel shows of a session, as text.
std::string session_report(const SessionFamily& family, const Settings& settings, const Terminal& terminal);

}  // namespace wi::sessions
