#pragma once

#include <vector>

#include "base/error.h"
#include "config/settings.h"

namespace wi::breakpoints {

/// Says why a rule is unlikely ever to match, and how to write what was probably meant.
std::vector<Warning> advice_about(const BreakRule& rule, const Settings& settings);

}  // namespace wi::breakpoints
