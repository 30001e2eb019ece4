#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "features/storage/inventory.h"

namespace wi::storage {

constexpr const char* kManifestName = "manifest.json";
/// The name of the file in a trash entry that holds the session's history rows.
constexpr const char* kHistoryRowsName = "rows.jsonl";
/// The name of a backup's last member, which holds the checksum of its manifest.
constexpr const char* kManifestChecksumName = "manifest.json.xxh128";

/// Describes a backup, or an entry of the trash. Every later release must read what this one writes:
/// docs/stored-formats.md#backups-and-the-trash gives the format.
struct Manifest {
  struct File {
    std::string name;  ///< The name of the archive's member, made valid UTF-8.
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
    std::vector<File> files;  ///< A trash entry lists no files: its folder shows what has been moved.
    /// The history rows themselves are in a file of their own, since they can be as large as the logs.
    RowCounts history_rows;

    static Entry of(const SessionFiles& files);
  };

  Time created_at = 0;
  std::vector<Entry> entries;

  /// Throws the Error `bad-manifest`, whose message is a clause for the caller to put into a sentence.
  static Manifest parse(std::string_view text);
  std::string text() const;
};

/// Returns the name of the member of a backup that holds the history rows of the manifest's entry `index`.
std::string history_rows_member(std::size_t index);
/// Writes history rows as JSON Lines.
std::string history_rows_text(std::span<const AgentRecord> rows);
/// Throws the Error `bad-manifest`.
std::vector<AgentRecord> parse_history_rows(std::string_view text);

/// Returns the content of the checksum member for a manifest with this text.
std::string manifest_checksum_line(std::string_view manifest);

}  // namespace wi::storage
