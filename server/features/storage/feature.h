#pragma once

#include "features/feature.h"

/// Measures the agents' disk use, and cleans, deletes, backs up and restores their files. Deleted sessions go
/// to a trash. Start with agent_storage.h and inventory.h, on which every operation builds.
///
///   agent_storage     classifies an agent's paths by the rules in its `StorageLayout`
///   inventory         lists what an agent has on disk, and which session owns it
///   attachments       finds the attachments that a log names
///   running_sessions  decides whether a session may be running
///   selection         turns typed ids into sessions, with their subagents and files
///   forks             finds the forks that cannot be opened without their parent's log
///   report            says what an operation did or would do, and confirms a preview
///   disk_usage        measures disk use, and suggests clean-ups
///   cleaning          removes caches, old logs and other files that are no longer needed
///   deletion          moves sessions to the trash
///   trash             stores, restores and erases what was deleted
///   trash_list        lists what is in the trash
///   filter            picks sessions by agent, project, age and text
///   session_titles    names the sessions in a report by their titles
///   replaced_files    replaces a workspace's files for an undo, and keeps the old ones in the trash
///   erasure           erases a session's text from the state folder when it leaves the trash
///   backup            writes an archive of sessions
///   backup_restore    verifies a backup, and restores it
///   restore_checks    holds what a restore from the trash and from a backup share
///   manifest          reads and writes the description of a backup or a trash entry
///   transfer          moves, copies and removes files safely, and migrates artifact folders
///   operations        reads each operation's parameters, for routes.cpp and commands.cpp
namespace wi::storage {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::storage
