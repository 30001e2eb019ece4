#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/fs/folder.h"
#include "config/price_book.h"
#include "history/history.h"
#include "session/cost.h"

/// These functions write figures as people read them, for the terminal and the Markdown export.
namespace wi {

/// Returns text such as "1,234,567".
std::string with_separators(std::int64_t number);
/// Returns text such as "1 call" or "1,200 calls".
std::string counted(std::int64_t count, std::string_view noun);
/// Returns text such as "950", "12.3K" or "4.56M".
std::string compact_count(std::int64_t count);
/// Returns text such as "950 B" or "1.2 MB".
std::string size_text(std::uint64_t bytes);
/// Returns text such as "3 files (1.2 MB)".
std::string disk_usage_text(const DiskUsage& disk_usage);
/// Returns text such as "340 ms", "2.5 s", "3 min 20 s" or "2 h 5 min".
std::string duration_text(std::int64_t milliseconds);

/// Returns text such as "$1.25" or "¥8.88".
std::string amount_text(double dollars, const Currency& currency, int decimals = 2);
/// Returns text such as "≈$1.25", with more digits for small amounts, or "unpriced".
std::string dollars_text(std::optional<double> dollars, const Currency& currency);
/// Returns the bill's dollars, followed by "+" if they leave out unpriced calls.
std::string bill_text(const Bill& bill, const Currency& currency);
/// Returns a line that gives the exchange rate, or nothing for US dollars.
std::string exchange_rate_line(const Currency& currency);
/// Says in a sentence or two how old the price table is.
std::string price_age_text(const PriceBook& prices);
/// Returns text such as "an unnamed model, gpt-x".
std::string models_text(const std::set<std::string>& models);

std::string title_of(const Session& session);
/// Returns the name that a subagent's parent gave it, or else its title.
std::string subagent_label(const Session& subagent);
/// Returns text such as "bash: make test".
std::string call_text(const ToolUse& call);

}  // namespace wi
