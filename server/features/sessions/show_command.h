#pragma once

#include <string>

#include "cli/terminal.h"
#include "config/price_book.h"
#include "history/history.h"

namespace wi::sessions {

/// Returns what the panel shows of a session, as text. `family` must have been read with all its records.
std::string session_report(const SessionFamily& family, const std::shared_ptr<const PriceBook>& prices,
                           const Terminal& terminal);

}  // namespace wi::sessions
