#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "app/parameters.h"

namespace wi::share {

enum class ExportFormat : std::uint8_t { Markdown, Json, Html };

/// Accepts "markdown", "md", "json" or "html" in any letter case, and returns nothing for any other name.
std::optional<ExportFormat> export_format_named(std::string_view name);

/// The indexes of some consecutive entries, with both ends included.
struct IndexRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

constexpr std::string_view kEntryListForm = "entries' indexes from 0, such as 3,5-7";

/// Parses a list such as "3,5-7". Returns nothing if it is malformed or empty.
std::optional<std::vector<IndexRange>> parse_entry_list(std::string_view list);

struct ExportOptions {
  ExportFormat format = ExportFormat::Markdown;
  /// If it is empty, the export has every entry, the undone ones and what precedes the first prompt.
  std::vector<IndexRange> entries;
  bool is_redacted = false;

  /// Reads the parameters `format`, `entries` and `redact`. Throws `bad-parameter`.
  explicit ExportOptions(const Parameters& parameters);

  bool includes(std::int64_t entry) const;
  /// Says which records of the session the export needs.
  ReadOptions read_options() const;
};

}  // namespace wi::share
