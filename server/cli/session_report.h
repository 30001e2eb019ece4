#pragma once

#include <string>

#include "cli/terminal.h"
#include "config/settings.h"
#include "history/history.h"

namespace wi::cli {

/// What the panel shows of a session, as text.
std::string session_report(const SessionFamily& family, const Settings& settings, const Terminal& terminal);

}  // namespace wi::cli
