#pragma once

#include "features/feature.h"

/// Saves where a session's work stands into Markdown files in its workspace, and writes the hand-off prompt
/// that lets a new session carry on. People and models edit the same files, and a save keeps what they wrote.
/// A starter file is one that holds only headings and placeholders. Start at operations.h.
///
///   operations          What routes, commands and hooks write: save, init, decide and landmark.
///   status              What `checkpoint status` and its route report.
///   tiers               The three kinds of save, and when each is due.
///   facts               What a session's log contributes to a checkpoint.
///   failures            Which failed commands block the work.
///   generated_text      The facts as Markdown, for the state file and the archive.
///   resume              What a hand-off is made from, and the commands that start an agent with it.
///   hand_off            The prompt for a new session.
///   conversation        The person's words and the agent's last ones, read whole from the log.
///   hand_off_format     The prompt's layout, and reading it back in the session that it began.
///   budgeted_text       Which sentences go first when there is no room.
///   checkpoint_files    Reading and writing the files, without leaving the workspace.
///   contents            What all of the files say, parsed.
///   state_file          current-state.md, in which a save replaces only the lines that it generated.
///   section_merger      How generated lines and people's edits share one section.
///   stamp               The comment that records which lines were generated.
///   decisions           decisions.md.
///   landmarks           code-landmarks.md.
///   markdown            Parsing and escaping Markdown without changing the user's bytes.
///   vocabulary          The headings and labels, in English and Chinese.
namespace wi::checkpoints {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::checkpoints
