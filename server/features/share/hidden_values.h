#pragma once

#include <cstddef>
#include <string>

#include "base/json.h"
#include "features/share/transcript.h"

/// These functions list what redaction hid in a transcript: each value once, the home folders' names last.
namespace wi::share {

/// Returns the JSON of `GET /sessions/{id}/export-preview`.
Json hidden_values_json(const Transcript& transcript, Page page);

/// Returns what `export --preview` prints.
std::string hidden_values_text(const Transcript& transcript);

}  // namespace wi::share
