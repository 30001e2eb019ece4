#include "features/files/opener.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/process/subprocess.h"
#include "base/text/text.h"

namespace wi::files {
namespace {

/// An opener that fails does so at once. One that is still there after this long is the application itself.
constexpr std::chrono::milliseconds kLaunchTimeout(700);

/// Some desktop runs or installs such a file on a double click, whatever the file's mode.
constexpr auto kRunnableExtensions = std::to_array<std::string_view>({
    ".action",  ".apk", ".app",  ".appimage", ".applescript", ".bash", ".bat",  ".cmd",        ".com",
    ".command", ".cpl", ".csh",  ".deb",      ".desktop",     ".exe",  ".fish", ".flatpakref", ".hta",
    ".inetloc", ".jar", ".jnlp", ".ksh",      ".lnk",         ".mpkg", ".msi",  ".pif",        ".pkg",
    ".ps1",     ".reg", ".rpm",  ".run",      ".scpt",        ".scr",  ".sh",   ".terminal",   ".tool",
    ".url",     ".vbe", ".vbs",  ".fileloc",  ".workflow",    ".wsf",  ".zsh",
});

bool would_run(const ResolvedPath& resolved) {
  const std::string name = ascii_lowercase(resolved.path.filename().native());
  if (resolved.status.kind == FileKind::Folder) return name.ends_with(".app") || name.ends_with(".workflow");
  const auto has_ending = [&](std::string_view ending) { return name.ends_with(ending); };
  return resolved.status.is_executable || resolved.folder.first_bytes(resolved.name, 2) == "#!" ||
         std::ranges::any_of(kRunnableExtensions, has_ending) ||
         std::ranges::any_of(desktop::system_executable_extensions(), has_ending);
}

}  // namespace

void open_path(const AllowedPaths& allowed_paths, std::string_view path, IfRunnable if_runnable,
               std::vector<std::string> command) {
  const ResolvedPath resolved = allowed_paths.locate(path);
  if (resolved.status.kind == FileKind::Special) {
    throw Error(ErrorKind::NotFound, "unreadable",
                fmt::format("{} is a pipe, socket or device, not a file.", path));
  }
  if (if_runnable != IfRunnable::Open && would_run(resolved)) {
    const std::string message = fmt::format(
        R"(Opening {} may run it. To go ahead, POST it to /api/v1/open with "confirm": true.)", path);
    if (if_runnable == IfRunnable::Refuse) throw Error(ErrorKind::Forbidden, "forbidden", message);
    throw Error(ErrorKind::Conflict, "confirmation-needed", message);
  }

  if (const std::optional<std::string> failure =
          desktop::open(resolved.path, std::move(command), kLaunchTimeout)) {
    throw Error(
        ErrorKind::Failed, "open-failed",
        fmt::format(R"({}. Set "openCommand" in the config file to a program and its arguments, such as )"
                    R"(["code", "-r"].)",
                    *failure));
  }
}

}  // namespace wi::files
