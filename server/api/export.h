#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "api/parameters.h"
#include "config/settings.h"
#include "history/history.h"

namespace wi::api {

enum class ExportFormat : std::uint8_t { Markdown, Json };

/// "markdown", "md" or "json", in any case.
std::optional<ExportFormat> export_format_named(std::string_view name);

/// Takes `format`.
ExportFormat export_format_in(const Parameters& parameters);

constexpr Wanted kForExport{.outline = Page::everything(), .calls = true};

/// Safe in a header and on any file system.
std::string export_file_name(const Session& session, ExportFormat format);

/// The whole conversation, uncut, written an entry at a time.
void write_export(const SessionFamily& family, const Settings& settings, ExportFormat format,
                  const std::function<void(std::string_view)>& write);

}  // namespace wi::api
