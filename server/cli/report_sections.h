#pragma once

#include <string>

#include "api/family_cost.h"
#include "cli/report_rows.h"

/// The parts of `show` that explain a session. Each is empty when there is nothing to say.
namespace wi::cli {

std::string window_rows(const ContextFigures& figures, const Terminal& terminal);
std::string heaviest_rows(const Records& records, const Terminal& terminal);
std::string cost_rows(const api::FamilyCost& cost, const Terminal& terminal);
std::string cache_rows(const api::FamilyCost& cost, const Terminal& terminal);
std::string tool_rows(const Records& records, const Terminal& terminal);

}  // namespace wi::cli
