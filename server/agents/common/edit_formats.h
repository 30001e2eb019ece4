#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "session/event.h"
#include "session/file_edit.h"

/// These functions read the ways of describing an edit that several agents share.
namespace wi {

/// Adds a line of a unified diff, which starts with a space, "-", "+" or a backslash, to `hunk`.
/// `previous_mark` is the first character of the line before it.
void add_diff_line(std::string_view line, char previous_mark, EditHunk& hunk);

/// Reads the hunks of one file's unified diff.
std::vector<EditHunk> parse_unified_diff(std::string_view diff);

/// Reads the input of the tool `apply_patch`, from "*** Begin Patch" on. It gives one edit for each
/// operation.
std::vector<FileEdit> parse_patch(std::string_view patch);

/// A patch says all that it does, so an update without hunks or a move changed nothing.
void drop_empty_updates(std::vector<FileEdit>& patch);

/// Reads a call that writes `content`, or that replaces `old_string` once or in a list of `edits`. Returns
/// nothing if the call failed or changes no file.
std::optional<FileEdit> edit_in_arguments(const event::ToolCalled& called,
                                          const event::ToolReturned& returned);

}  // namespace wi
