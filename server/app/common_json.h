#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/fs/atomic_write.h"
#include "base/fs/folder.h"
#include "base/json.h"
#include "session/cost.h"
#include "session/event.h"
#include "session/tool_uses.h"

/// These are the pieces of JSON that the bodies of several features share.
namespace wi {

/// Turns any exception into an Error. One that was not meant for users gets the code `internal`.
Error as_error(const std::exception& exception);

Json error_json(const Error& error);
Json warning_json(const Warning& warning);

Json tokens_json(const Tokens& tokens);
/// Returns `{bytes, fileCount}`.
Json disk_usage_json(const DiskUsage& disk_usage);

/// Returns `{entry, turn, step, callId}`. The entry is null before the first prompt.
Json place_json(const Place& place, std::string_view call_id = "");
inline Json place_json(const ToolUse& use) {
  return place_json(use.place, use.call_id);
}

/// Rounds to a ten-billionth, which drops the noise of summing and no real digit.
Json dollars_json(std::optional<double> dollars);

/// Returns null for the time 0, which stands for an unknown time.
Json time_or_null(Time time);

Json bill_json(const Bill& bill);

/// Lists the edits of text files that were made or, in a preview, would be made.
struct FileEdits {
  bool is_preview = false;
  Path folder;  ///< The files' names are relative to this folder.
  std::vector<FileChange> files;
  std::vector<Warning> warnings;
};

/// Returns `{preview, folder, files}`.
Json file_edits_json(const FileEdits& edits);

}  // namespace wi
