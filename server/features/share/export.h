#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "app/service.h"
#include "features/share/options.h"
#include "session/cost.h"

namespace wi::share {

/// Takes the pieces of an export, in order.
using ExportSink = std::function<void(std::string_view)>;

/// Returns a name that is safe in an HTTP header and on any file system.
std::string export_file_name(const Session& session, ExportFormat format);

/// Writes an export, with no text truncated. `family` must have been read with `options.read_options()`.
/// Throws `entry-not-found` and `log-changed`.
void write_export(Service& service, SessionFamily family, const ExportOptions& options,
                  const ExportSink& write);

/// Writes the whole conversation unredacted, as Markdown or JSON. It holds only one entry at a time.
void stream_export(const SessionFamily& family, const std::shared_ptr<const PriceBook>& prices,
                   ExportFormat format, const ExportSink& write);

Bill bill_of_entry(const CostReport& cost, std::int64_t entry);

}  // namespace wi::share
