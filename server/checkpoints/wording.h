#pragma once

#include <string>
#include <vector>

#include "checkpoints/facts.h"
#include "checkpoints/merge.h"

/// Facts as lines of Markdown, for the state file and the archive alike.
namespace wi::checkpoints {

/// What to say in one of `term::kStateSections`.
Filling state_filling(const Term& section, const Facts& facts, Language language);

std::vector<std::string> summary_lines(const Facts& facts, Language language);
std::vector<std::string> next_step_lines(const Facts& facts);
/// The path, whether it is new, and how often it was written. The last row may stand for the rest.
std::vector<std::string> file_rows(const Facts& facts, Language language);
std::string duration_of(const Facts& facts, Language language);

}  // namespace wi::checkpoints
