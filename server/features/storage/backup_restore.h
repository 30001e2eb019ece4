#pragma once

#include <string>
#include <vector>

#include "base/fs/tarball.h"
#include "base/process/threads.h"
#include "features/storage/agent_storage.h"
#include "features/storage/manifest.h"
#include "features/storage/report.h"

namespace wi::storage {

/// An archive that has been read through, and holds just what its manifest says.
struct VerifiedBackup {
  struct Member : TarMember {
    std::string checksum;
    std::optional<std::size_t> entry;  ///< In the manifest. The manifest itself is in none.
  };

  Manifest manifest;
  std::vector<Member> members;  ///< In the archive's order.
};

/// Throws BadTarball, whose message is the end of a sentence. `progress` gains the size of the file.
VerifiedBackup verify_backup(const InputFile& file, Progress& progress);

/// Puts what a backup holds into these agents' homes, wherever it was made. It overwrites nothing, so running
/// it again finishes it. `source` is one of our archives, or a folder that an agent knows as another
/// program's backup. Throws `bad-backup` before it has written anything.
OperationReport restore_backup(const StorageContext& context, const Path& source);

}  // namespace wi::storage
