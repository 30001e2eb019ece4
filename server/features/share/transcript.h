#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "app/service.h"
#include "features/changes/net_change.h"
#include "features/share/export_redactor.h"
#include "features/share/options.h"
#include "session/full_entry.h"

namespace wi::share {

/// What one call did to one file.
struct TranscriptEdit {
  Place place;
  std::string call_id;
  std::string name;
  std::string old_name;  ///< It is empty unless the file was moved.
  std::string_view status;
  std::set<changes::DiffNote> notes;
  std::vector<DiffHunk> hunks;
};

struct TranscriptEntry {
  FullEntry full;
  std::vector<TranscriptEdit> edits;  ///< Only an HTML export has them.
};

/// Says where the values in `Transcript::hidden` were, from the index `first` up to that of the next.
struct HiddenPlace {
  std::size_t first = 0;
  std::optional<Place> place;  ///< It is unset for the session's title, folder and warnings.
  std::string call_id;
};

/// All that an export holds. Its texts, and those of the family's session, are ready to be written.
struct Transcript {
  SessionFamily family;
  /// The first is what precedes the first prompt, which has no parts if entries were chosen.
  std::vector<TranscriptEntry> entries;
  bool is_partial = false;  ///< True if entries were chosen.
  bool is_redacted = false;
  std::vector<HiddenValue> hidden;
  std::vector<HiddenPlace> hidden_places;
};

/// `family` must have been read with `options.read_options()`. Throws `entry-not-found` and `log-changed`.
Transcript read_transcript(Service& service, SessionFamily family, const ExportOptions& options);

/// Returns null for what precedes the first prompt, and for an entry that was added after `records` were
/// read.
template <typename Records>
auto* outline_entry_in(Records& records, std::int64_t index) {
  auto& entries = is_undone_entry(index) ? records.undone_entries : records.entries;
  const std::int64_t position = is_undone_entry(index) ? kFirstUndoneEntry - index : index;
  return position >= 0 && position < std::ssize(entries) ? &entries[static_cast<std::size_t>(position)]
                                                         : nullptr;
}

}  // namespace wi::share
