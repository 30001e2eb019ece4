#pragma once

#include <span>
#include <string>
#include <vector>

#include "features/checkpoints/decisions.h"
#include "features/checkpoints/facts.h"
#include "features/checkpoints/merge.h"

namespace wi::checkpoints {

/// Facts as lines of Markdown, for the state file and the archive alike.

/// What to say in one of `term::kStateSections`.
Filling state_filling(const Term& section, const SessionFacts& facts, Language language);

std::vector<std::string> summary_lines(const SessionFacts& facts, Language language);
std::vector<std::string> next_step_lines(const SessionFacts& facts);
/// The path, whether it is new, and how often it was written. The last row may stand for the rest.
std::vector<std::string> file_rows(const SessionFacts& facts, Language language);
std::string duration_of(const SessionFacts& facts, Language language);

/// The files in archive/.

/// "2026-03-01-rate-limits", from any topic. With none, the day alone.
std::string archive_stem(const std::string& day, std::string_view topic);

/// Without a topic, it is headed by the session's title.
std::string archive_entry(const SessionFacts& facts, std::span<const Decision> decisions,
                          const std::string& day, std::string_view topic, Language language);

}  // namespace wi::checkpoints
