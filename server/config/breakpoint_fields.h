#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/field.h"

/// The settings of breakpoints in a config file. The readers throw `bad-config`.
namespace wi {

std::vector<BreakRule> read_break_rules(const Field& field);
std::string read_webhook(const Field& field);
std::string read_webhook_template(const Field& field);

}  // namespace wi
