#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "features/checkpoints/document.h"
#include "features/checkpoints/facts.h"
#include "features/checkpoints/stamp.h"

namespace wi::checkpoints {

/// Each includes the one before.
enum class Tier : std::uint8_t { Quick, Full, Archive };

/// current-state.md.
class StateFile {
 public:
  explicit StateFile(std::string_view bytes);

  const Document& document() const { return document_; }
  std::optional<Language> language() const;
  /// By its own line, which is in local time.
  std::optional<Time> updated_at() const;
  /// Of a file that only people and models have written, what its time implies.
  Marks marks_for(const SessionFacts& facts) const;

  /// With the title and headings that it lacks.
  std::string outlined(Language language) &&;
  std::string updated(const SessionFacts& facts, Tier tier, const Marks& marks, Language language,
                      Time now) &&;

 private:
  void add_outline(Language language);
  void set_time(Language language, Time now);

  Stamp stamp_;
  Document document_;
};

}  // namespace wi::checkpoints
