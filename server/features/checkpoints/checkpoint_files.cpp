#include "features/checkpoints/checkpoint_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>

#include "base/text/text.h"
#include "features/checkpoints/decisions.h"
#include "features/checkpoints/landmarks.h"
#include "features/checkpoints/state_file.h"

namespace wi::checkpoints {
namespace {

Error checkpoint_failed(std::string_view reason) {
  return {ErrorKind::Conflict, "checkpoint-failed",
          fmt::format("Cannot use the checkpoint's files: {}.", reason)};
}

/// True if the lines end with CR alone. Such a file would be read as one line.
bool has_cr_line_ends(std::string_view text) {
  return trim(text).find('\r') != std::string_view::npos && text.find('\n') == std::string_view::npos;
}

/// The lock is needed because two saves at once would write to the same temporary file.
FileHandle wait_for_lock(const Path& folder) {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    if (std::optional<FileHandle> lock = try_to_lock(folder)) return std::move(*lock);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  throw checkpoint_failed("another save is still under way");
}

}  // namespace

Language language_of_other_files(const std::string& decisions, const std::string& landmarks) {
  if (const std::optional<Language> language = language_of_decisions(decisions)) return *language;
  return language_of_landmarks(landmarks).value_or(Language::English);
}

std::optional<std::string> CheckpointFiles::read(const std::string& path) const {
  try {
    const std::optional<DirEntryHandle> entry =
        DirEntryHandle::find(workspace_.canonical, without_links(path));
    std::optional<std::string> text = entry ? read_text_file(*entry) : std::nullopt;
    if (!text || !has_cr_line_ends(*text)) return text;
    throw Error(ErrorKind::Unsupported, "bad-file",
                fmt::format("{} ends its lines with CR alone. Save it with LF or CRLF, and try again.",
                            entry->path().string()));
  } catch (const std::system_error& error) {
    throw checkpoint_failed(error.what());
  }
}

std::vector<std::string> CheckpointFiles::archive_names() const {
  const std::variant<ResolvedPath, ResolveFailure> archive = resolve_beneath(workspace_, kArchivePath);
  const ResolvedPath* const found = std::get_if<ResolvedPath>(&archive);
  if (found == nullptr || found->status.kind != FileKind::Folder) return {};

  std::vector<std::string> names;
  for (FolderEntry& entry : found->folder.entries().value_or(std::vector<FolderEntry>())) {
    if (ascii_lowercase(entry.name).ends_with(".md")) names.push_back(std::move(entry.name));
  }
  std::ranges::sort(names, [](const std::string& a, const std::string& b) {
    return natural_less(Path(b).stem().native(), Path(a).stem().native());
  });
  return names;
}

Language CheckpointFiles::language(std::optional<Language> wanted) const {
  if (wanted) return *wanted;
  if (const std::optional<Language> of_state = StateFile(read(kStatePath).value_or("")).language())
    return *of_state;
  return language_of_other_files(read(kDecisionsPath).value_or(""), read(kLandmarksPath).value_or(""));
}

std::vector<FileChange> CheckpointFiles::write(const std::function<std::vector<FileChange>()>& plan) const {
  try {
    const FileHandle lock = wait_for_lock(workspace_.canonical);
    std::vector<FileChange> written;
    for (int attempt = 0; attempt < 5; ++attempt) {
      const auto apply = [&](const FileChange& change) {
        if (change.before == change.after) return true;
        if (!change.apply_at(
                DirEntryHandle::make(workspace_.canonical, without_links(change.name), Privacy::Default)))
          return false;
        written.push_back(change);
        return true;
      };
      if (std::ranges::all_of(plan(), apply)) return written;
    }
    throw checkpoint_failed("something else keeps changing them");
  } catch (const std::system_error& error) {
    throw checkpoint_failed(error.what());
  }
}

/// Resolves the links in `path`. The part of it that does not exist yet stays as it is.
std::string CheckpointFiles::without_links(const std::string& path) const {
  Path missing;
  for (Path existing = path; !existing.empty(); existing = existing.parent_path()) {
    const std::variant<ResolvedPath, ResolveFailure> result = resolve_beneath(workspace_, existing.native());
    if (const ResolvedPath* const found = std::get_if<ResolvedPath>(&result)) {
      return (missing.empty() ? found->path : found->path / missing).lexically_relative(workspace_.canonical);
    }
    if (std::get<ResolveFailure>(result) == ResolveFailure::Outside) {
      throw Error(ErrorKind::Forbidden, "forbidden",
                  fmt::format("{} leads out of the workspace.", (workspace_.as_given / existing).string()));
    }
    missing = missing.empty() ? existing.filename() : existing.filename() / missing;
  }
  return path;
}

}  // namespace wi::checkpoints
