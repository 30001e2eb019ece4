#pragma once

#include "features/share/export.h"
#include "features/share/transcript.h"

namespace wi::share {

/// Writes one file that holds the transcript as JSON, the script and styles that show it, and the prompts and
/// replies as plain text for where scripts do not run.
void write_html(const Transcript& transcript, const CostReport& cost, const ExportSink& write);

}  // namespace wi::share
