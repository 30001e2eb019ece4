#pragma once

#include <span>
#include <string>

#include "checkpoints/decisions.h"
#include "checkpoints/facts.h"

/// The files in archive/.
namespace wi::checkpoints {

/// "2026-03-01-rate-limits", from any topic. With none, the day alone.
std::string archive_stem(const std::string& day, std::string_view topic);

/// Without a topic, it is headed by the session's title.
std::string archive_entry(const Facts& facts, std::span<const Decision> decisions, const std::string& day,
                          std::string_view topic, Language language);

}  // namespace wi::checkpoints
