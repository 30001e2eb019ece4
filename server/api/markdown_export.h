#pragma once

#include <string>

#include "api/family_cost.h"
#include "session/passage.h"

namespace wi::api {

std::string markdown_heading(const Session& session, const FamilyCost& cost);

/// `entry` is null for the opening, which is left out if it is empty.
std::string markdown_passage(const Passage& passage, const OutlineEntry* entry, const Bill& bill);

}  // namespace wi::api
