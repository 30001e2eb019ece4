#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "features/storage/inventory.h"

namespace wi::storage {

constexpr const char* kManifestName = "manifest.json";

/// Describes a backup, or an entry of the trash. Every later release must read what this one writes:
/// docs/stored-formats.md#backups-and-the-trash gives the format.
struct Manifest {
  struct File {
    std::string name;  ///< As in the archive, but always UTF-8.
    std::uint64_t size = 0;
    std::string checksum;

    auto operator<=>(const File&) const = default;
  };

  struct Entry {
    std::string agent;
    std::string home;
    std::string id;
    std::string title;
    std::vector<std::string> subagent_ids;
    std::vector<AgentRecord> records;
    std::vector<File> files;  ///< The trash lists none: whatever has arrived in it is in it.

    static Entry of(const SessionFiles& parcel);
  };

  Time created_at = 0;
  std::vector<Entry> entries;

  /// Throws the Error `bad-manifest`, whose message is the end of a sentence.
  static Manifest parse(std::string_view text);
  std::string text() const;
};

}  // namespace wi::storage
