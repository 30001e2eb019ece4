#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/parameters.h"
#include "config/settings.h"
#include "features/usage/session_cost.h"
#include "history/history.h"
#include "session/full_entry.h"

namespace wi::sessions {

std::string markdown_heading(const Session& session, const usage::FamilyCost& cost);

/// `entry` is null for the opening, which is left out if it is empty.
std::string markdown_entry(const FullEntry& full_entry, const OutlineEntry* entry, const Bill& bill);

enum class ExportFormat : std::uint8_t { Markdown, Json };

/// "markdown", "md" or "json", in any case.
std::optional<ExportFormat> export_format_named(std::string_view name);

/// Takes `format`.
ExportFormat export_format_in(const Parameters& parameters);

constexpr ReadOptions kForExport{.outline = Page::everything(), .calls = true};

/// Safe in a header and on any file system.
std::string export_file_name(const Session& session, ExportFormat format);

/// The whole conversation, uncut, written an entry at a time.
void write_export(const SessionFamily& family, const Settings& settings, ExportFormat format,
                  const std::function<void(std::string_view)>& write);

}  // namespace wi::sessions
