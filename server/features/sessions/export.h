#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/parameters.h"
#include "config/price_book.h"
#include "history/history.h"

namespace wi::sessions {

enum class ExportFormat : std::uint8_t { Markdown, Json };

/// Accepts "markdown", "md" or "json" in any letter case, and returns nothing for any other name.
std::optional<ExportFormat> export_format_named(std::string_view name);

/// Reads the parameter `format`, which is Markdown by default. Throws `bad-parameter`.
ExportFormat export_format_in(const Parameters& parameters);

constexpr ReadOptions kForExport{.outline = Page::everything(), .undone = Page::everything(), .calls = true};

/// Returns a name that is safe in an HTTP header and on any file system.
std::string export_file_name(const Session& session, ExportFormat format);

/// Writes the whole conversation, with no text truncated, one entry at a time.
void write_export(const SessionFamily& family, const std::shared_ptr<const PriceBook>& prices,
                  ExportFormat format, const std::function<void(std::string_view)>& write);

}  // namespace wi::sessions
