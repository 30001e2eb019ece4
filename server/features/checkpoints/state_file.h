#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/checkpoints/facts.h"
#include "features/checkpoints/markdown.h"
#include "features/checkpoints/section_merger.h"
#include "features/checkpoints/stamp.h"
#include "features/checkpoints/tiers.h"

namespace wi::checkpoints {

enum class LineAuthor : std::uint8_t {
  Save,
  Person,     ///< This is anyone but this program, so also a model that edits the file.
  OtherWork,  ///< A person wrote the line about a session that this one does not carry on.
};

/// True for the line that says when the file was last updated.
bool is_time_line(const Line& line);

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
  /// Returns the fingerprint of the id of the session that saved last, or "".
  std::string last_session() const { return stamp_.sessions.empty() ? "" : stamp_.sessions.front().session; }
  /// `heading` is null for a section that someone has added. Facts of no session stand for the last to save.
  LineAuthor author_of(const Line& line, const Term* heading, const SessionFacts& facts) const;

  /// Returns the file's text with the title and the headings that it lacks.
  std::string with_headings(Language language) &&;
  /// Returns the file's text after a save.
  std::string updated(const SessionFacts& facts, Tier tier, const SaveCounters& counters, Language language,
                      Time now) &&;

 private:
  bool is_generated(const Line& line, const Term& heading) const;
  /// Returns the fingerprint of the session that a person's line is about, if it is about one.
  std::optional<std::string> owner_of(const Line& line, const Term& heading) const;
  void add_headings(Language language);
  void set_time(Language language, Time now);

  Stamp stamp_;
  Document document_;
};

}  // namespace wi::checkpoints
