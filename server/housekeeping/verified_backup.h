#pragma once

#include <string>
#include <vector>

#include "base/parallel.h"
#include "base/tarball.h"
#include "housekeeping/manifest.h"

namespace wi::housekeeping {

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

}  // namespace wi::housekeeping
