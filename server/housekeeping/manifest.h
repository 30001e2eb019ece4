#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "housekeeping/parcel.h"

namespace wi::housekeeping {

constexpr const char* kManifestName = "manifest.json";

/// Describes a backup, or an entry of the trash. Every later release must read what this one writes:
/// docs/backups.md gives the format.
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
    std::vector<Record> records;
    std::vector<File> files;  ///< The trash lists none: whatever has arrived in it is in it.

    static Entry of(const Parcel& parcel);
  };

  Time created_at = 0;
  std::vector<Entry> entries;

  /// Throws the Error `bad-manifest`, whose message is the end of a sentence.
  static Manifest parse(std::string_view text);
  std::string text() const;
};

}  // namespace wi::housekeeping
