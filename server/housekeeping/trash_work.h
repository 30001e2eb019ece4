#pragma once

#include <string>
#include <vector>

#include "housekeeping/household.h"
#include "housekeeping/report.h"

namespace wi::housekeeping {

/// Puts back all that is in the trash under these ids. What cannot go back stays there. Throws `not-in-trash`
/// and `ambiguous-id`.
Report restore_from_trash(const Household& household, const std::vector<std::string>& typed_ids);

/// With no ids, all of it.
Report empty_trash(const Household& household, const std::vector<std::string>& typed_ids,
                   const Consent& consent);

}  // namespace wi::housekeeping
