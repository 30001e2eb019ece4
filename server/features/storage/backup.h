#pragma once

#include <string>
#include <vector>

#include "features/storage/agent_storage.h"
#include "features/storage/report.h"

namespace wi::storage {

/// The archive's last member, with the checksum of the manifest before it.
constexpr const char* kSealName = "manifest.json.xxh128";
std::string seal_for(std::string_view manifest);

/// Writes a new archive, which appears whole or not at all. With no ids it holds every session of `agent`, or
/// with none of every agent. A file that cannot be read is left out and reported as failed. Throws
/// `file-exists` and `backup-failed`.
OperationReport back_up(const StorageContext& context, const std::vector<std::string>& typed_ids,
                        std::string_view agent, const Path& output);

}  // namespace wi::storage
