#pragma once

#include "features/feature.h"

/// Says what an agent changed and who wrote a line, and takes changes back, all from the logs. Start at
/// session_changes.h.
///
///   session_edits     The edits of a session and its subagents, in order.
///   hunk_placement    Where a hunk belongs in a text that may have changed since.
///   edit_replay       One edit, applied to a whole text forwards or backwards.
///   file_history      One file's edits, each with the whole text before and after it where that can be
///   known. fragments         The net change of edits whose whole texts are not known. net_change        The
///   net change of some of a file's edits. workspace         The files on disk, reached only from beneath the
///   working folder. session_changes   The changes of a session or an entry, and their JSON. patch_output
///   Changes as a unified diff. blame             Which edit last wrote each line of a file. undo The plan
///   for taking changes back, and carrying it out.
namespace wi::changes {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::changes
