#pragma once

#include <string>
#include <vector>

#include "housekeeping/household.h"
#include "housekeeping/report.h"

namespace wi::housekeeping {

/// The archive's last member, with the checksum of the manifest before it.
constexpr const char* kSealName = "manifest.json.xxh128";
std::string seal_for(std::string_view manifest);

/// Writes a new archive, which appears whole or not at all. With no ids it holds every session of `agent`, or
/// with none of every agent. A file that cannot be read is left out and reported as failed. Throws
/// `file-exists` and `backup-failed`.
Report back_up(const Household& household, const std::vector<std::string>& typed_ids, std::string_view agent,
               const Path& output);

}  // namespace wi::housekeeping
