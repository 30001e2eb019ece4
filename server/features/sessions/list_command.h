#pragma once

#include <string>
#include <vector>

#include "features/sessions/list.h"

namespace wi::sessions {

/// Returns the table that `sessions list` and `sessions active` print.
std::string sessions_table(const std::vector<ListRow>& rows, const Currency& currency);

}  // namespace wi::sessions
