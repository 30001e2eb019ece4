#pragma once

#include <span>
#include <string>
#include <vector>

#include "features/checkpoints/decisions.h"
#include "features/checkpoints/facts.h"
#include "features/checkpoints/state_file.h"

/// Turns a session's facts into Markdown, for the state file and for the archive.
namespace wi::checkpoints {

/// Returns the lines for `section`, which is one of `term::kStateSections`.
GeneratedSection generate_state_section(const Term& section, const SessionFacts& facts, Language language);

/// Names the command and how it ended, without its error.
std::string failure_text(const SessionFacts::Failure& failure, Language language);

/// Returns an archive file's name without its extension, such as "2026-03-01-rate-limits". With no topic it
/// is the day alone.
std::string archive_stem(const std::string& day, std::string_view topic);

/// Returns the text of a file in archive/. With no topic, the session's title heads it.
std::string archive_entry(const SessionFacts& facts, std::span<const Decision> decisions,
                          const std::string& day, std::string_view topic, Language language);

}  // namespace wi::checkpoints
