#pragma once

#include "features/feature.h"

/// Exports a conversation, or chosen entries of it, as HTML, Markdown or JSON. Start at export.h.
///
///   options           The format, the chosen entries and whether to redact.
///   transcript        The chosen entries with their diffs, read into memory and redacted.
///   export_redactor   Redaction of each kind of text: output, JSON arguments, diffs and excerpts.
///   home_folders      Where a text names somebody's home folder.
///   export            The Markdown and the JSON.
///   html_export       The HTML file, whose script and styles come from web/features/share/file/.
///   hidden_values     The preview of what redaction hides.
namespace wi::share {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::share
