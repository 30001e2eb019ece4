#include "features/files/opener.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/process/desktop.h"
#include "base/text/text.h"

namespace wi::files {
namespace {

/// An opener that fails does so at once. One that is still there after this long is the application itself.
constexpr std::chrono::milliseconds kPatience(700);

/// What some desktop runs or installs on a double click, whatever the file's mode.
constexpr auto kRunnableExtensions = std::to_array<std::string_view>({
    ".action",  ".apk", ".app",  ".appimage", ".applescript", ".bash", ".bat",  ".cmd",        ".com",
    ".command", ".cpl", ".csh",  ".deb",      ".desktop",     ".exe",  ".fish", ".flatpakref", ".hta",
    ".inetloc", ".jar", ".jnlp", ".ksh",      ".lnk",         ".mpkg", ".msi",  ".pif",        ".pkg",
    ".ps1",     ".reg", ".rpm",  ".run",      ".scpt",        ".scr",  ".sh",   ".terminal",   ".tool",
    ".url",     ".vbe", ".vbs",  ".fileloc",  ".workflow",    ".wsf",  ".zsh",
});

bool would_run(const ResolvedPath& found) {
  const std::string name = ascii_lowercase(found.path.filename().native());
  if (found.status.kind == FileKind::Folder) return name.ends_with(".app") || name.ends_with(".workflow");
  const auto ends_it = [&](std::string_view ending) { return name.ends_with(ending); };
  return found.status.is_executable || found.folder.first_bytes(found.name, 2) == "#!" ||
         std::ranges::any_of(kRunnableExtensions, ends_it) ||
         std::ranges::any_of(desktop::own_runnable_endings(), ends_it);
}

}  // namespace

void open_path(const AllowedPaths& allowed_paths, std::string_view path, IfRunnable if_runnable,
               std::vector<std::string> command) {
  const ResolvedPath found = allowed_paths.locate(path);
  if (found.status.kind == FileKind::Special) {
    throw Error(ErrorKind::NotFound, "unreadable",
                fmt::format("{} is a pipe, socket or device, not a file.", path));
  }
  if (if_runnable != IfRunnable::Open && would_run(found)) {
    const std::string message = fmt::format(
        R"(Opening {} may run it. To go ahead, POST it to /api/v1/open with "confirm": true.)", path);
    if (if_runnable == IfRunnable::Refuse) throw Error(ErrorKind::Forbidden, "forbidden", message);
    throw Error(ErrorKind::Conflict, "confirmation-needed", message);
  }

  if (const std::optional<std::string> failure = desktop::open(found.path, std::move(command), kPatience)) {
    throw Error(
        ErrorKind::Failed, "open-failed",
        fmt::format(R"({}. Set "openCommand" in the config file to a program and its arguments, such as )"
                    R"(["code", "-r"].)",
                    *failure));
  }
}

}  // namespace wi::files
