#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "features/checkpoints/facts.h"
#include "features/checkpoints/markdown.h"
#include "features/checkpoints/stamp.h"
#include "features/checkpoints/tiers.h"

namespace wi::checkpoints {

/// The lines that a save generates for one section.
struct GeneratedSection {
  std::vector<std::string> lines;
  std::vector<std::string> table_head;  ///< It is filled only if the lines are a table's rows.
};

/// Replaces the lines that the previous save generated with new ones. A line counts as generated only while
/// it reads as it was written and stays in its section, so whatever a person has added, changed or moved is
/// kept.
class SectionMerger {
 public:
  /// `written_before` holds the fingerprints of the previous save's lines. `is_starter` says that nobody has
  /// filled the file in yet, and then its starter text counts as generated too.
  SectionMerger(std::multiset<std::string> written_before, bool is_starter)
      : written_before_(std::move(written_before)), is_starter_(is_starter) {}

  void fill(Section& section, const Term& heading, const GeneratedSection& generated);
  /// Leaves a section as it is. Its generated lines still count as generated at the next save.
  void skip(const Section& section, const Term& heading);

  /// Returns the fingerprints of the generated lines that the file now has.
  const std::multiset<std::string>& written() const { return written_; }

 private:
  /// True if `line` counts as generated. Each fingerprint matches only one line, and is then used up.
  bool take_if_generated(const Line& line, const Term& heading);

  std::multiset<std::string> written_before_;
  std::multiset<std::string> written_;
  bool is_starter_;
};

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
