#pragma once

#include <optional>
#include <string>

#include "features/checkpoints/facts.h"
#include "features/checkpoints/markdown.h"
#include "features/checkpoints/stamp.h"
#include "features/checkpoints/tiers.h"

namespace wi::checkpoints {

/// Reads and updates current-state.md, which says where the work stands.
class StateFile {
 public:
  explicit StateFile(std::string_view bytes);

  const Document& document() const { return document_; }
  std::optional<Language> language() const;
  /// Returns the time in the "Last updated" line, which is local time, or nothing if it has none.
  std::optional<Time> updated_at() const;
  /// Returns the session's counters from the stamp. For a file with no stamp, which only people and models
  /// have written, it infers them from the "Last updated" time.
  SaveCounters counters_for(const SessionFacts& facts) const;

  /// Returns the file's text with the title and the headings that it lacks.
  std::string with_headings(Language language) &&;
  /// Returns the file's text after a save.
  std::string updated(const SessionFacts& facts, Tier tier, const SaveCounters& counters, Language language,
                      Time now) &&;

 private:
  void add_headings(Language language);
  void set_time(Language language, Time now);

  Stamp stamp_;
  Document document_;
};

}  // namespace wi::checkpoints
