#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/fs/folder.h"
#include "history/history.h"
#include "session/cost.h"

/// Figures as people read them, for the terminal and the Markdown export.
namespace wi {

/// "1,234,567"
std::string with_separators(std::int64_t number);
/// "1 call", "1,200 calls"
std::string counted(std::int64_t count, std::string_view noun);
/// "950", "12.3K", "4.56M"
std::string compact_count(std::int64_t count);
/// "950 B", "1.2 MB"
std::string size_text(std::uint64_t bytes);
/// "3 files (1.2 MB)"
std::string disk_usage_text(const DiskUsage& amount);
/// "340 ms", "2.5 s", "3 min 20 s", "2 h 5 min"
std::string duration_text(std::int64_t milliseconds);

/// "≈$1.25", with more digits for small amounts, or "unpriced".
std::string dollars_text(std::optional<double> dollars);
/// As above, with a "+" if it leaves out unpriced calls.
std::string bill_text(const Bill& bill);
/// "gpt-x, an unnamed model"
std::string models_text(const std::set<std::string>& models);

std::string title_of(const Session& session);

}  // namespace wi
