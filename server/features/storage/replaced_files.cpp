#include "features/storage/replaced_files.h"

#include <fmt/format.h>

#include <deque>
#include <nlohmann/json.hpp>
#include <system_error>

#include "base/calendar.h"
#include "base/fs/atomic_write.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/merge.h"
#include "features/storage/transfer.h"

namespace wi::storage {
namespace {

constexpr int kUndoFormat = 1;

Error changed_meanwhile(const std::string& path) {
  return {ErrorKind::Conflict, "plan-changed",
          fmt::format("{} has just been changed by something else. Preview it again.", path)};
}

/// Writes every new text to the disk before it changes any file, so that a full disk changes none. `done`
/// gains each replacement that has been made.
void replace_files(const Path& workspace, std::span<const FileReplacement> replacements,
                   std::vector<FileReplacement>& done) {
  struct Staged {
    const FileReplacement& replacement;
    DirEntryHandle target;
    std::optional<AtomicFile> file;

    bool is_as_expected() const { return read_text_file(target) == replacement.before; }
  };
  std::deque<Staged> staged;
  for (const FileReplacement& each : replacements) {
    Staged& next = staged.emplace_back(each, DirEntryHandle::make(workspace, each.path, Privacy::Default));
    next.target.require_writable_folder();
    if (!next.is_as_expected()) throw changed_meanwhile(each.path);
    if (!each.after) continue;
    AtomicFile& file = next.file.emplace(next.target);
    // The permissions come first, so that a private file's text is never open to others.
    if (each.permissions) file.set_attributes(*each.permissions, milliseconds_now() * 1'000'000);
    file.write(*each.after);
    file.sync();
  }
  // Files are removed last, so that one that is moved is never missing from both places.
  for (Staged& each : staged) {
    if (!each.file) continue;
    const bool is_written = each.replacement.before
                                ? each.file->commit_over([&] { return each.is_as_expected(); })
                                : each.file->commit();
    if (!is_written) throw changed_meanwhile(each.replacement.path);
    done.push_back(each.replacement);
  }
  for (const Staged& each : staged) {
    if (each.file) continue;
    if (!each.is_as_expected()) throw changed_meanwhile(each.replacement.path);
    each.target.remove();
    done.push_back(each.replacement);
    each.target.sync_folder();
  }
}

/// If one file cannot be replaced, those before it are put back. Only if that fails too is `is_intact` false.
void replace_all_or_none(const Path& workspace, std::span<const FileReplacement> replacements,
                         bool& is_intact) {
  std::vector<FileReplacement> done;
  try {
    replace_files(workspace, replacements, done);
  } catch (const std::runtime_error&) {
    is_intact = false;
    for (FileReplacement& each : done) std::swap(each.before, each.after);
    std::vector<FileReplacement> put_back;
    replace_files(workspace, done, put_back);
    is_intact = true;
    throw;
  }
}

void write_into_entry(const Path& folder, const std::string& name, std::string_view text) {
  AtomicFile file(DirEntryHandle::make(folder, name));
  file.write(text);
  if (!file.commit()) throw name_taken_error(folder / name);
}

std::string copy_name(const char* side, std::size_t index) {
  return fmt::format("{}-{}", side, index);
}

Json manifest_json(const ReplacedFiles& entry) {
  const auto file_json = [](const ReplacedFiles::File& file) {
    return Json::object({{"path", file.path},
                         {"existedBefore", file.existed_before},
                         {"existsAfter", file.exists_after},
                         {"mode", file.permissions}});
  };
  return Json::object({{"format", kUndoFormat},
                       {"id", entry.id},
                       {"createdAt", entry.created_at},
                       {"sessionId", entry.session_id},
                       {"agent", entry.agent},
                       {"title", entry.title},
                       {"workspace", entry.workspace.native()},
                       {"files", Json::array(entry.files, file_json)}});
}

/// Returns what a file must hold to have the undo's change taken out of it.
std::optional<std::string> text_to_restore(const FileReplacement& undone,
                                           const std::optional<std::string>& now, const Path& copy) {
  if (now == undone.after || now == undone.before) return undone.before;
  if (now && undone.before && undone.after) {
    LinePool pool;
    if (const auto merged =
            merge_change(pool.parse(*undone.after), pool.parse(*undone.before), pool.parse(*now)))
      return merged->bytes();
  }
  throw Error(
      ErrorKind::Conflict, "conflict",
      fmt::format(
          "{} has changed in the same lines since the undo, so nothing was restored.{}", undone.path,
          undone.before ? fmt::format(" Its text from before the undo is in {}.", copy.string()) : ""));
}

}  // namespace

ReplacedFiles ReplacedFiles::read(const DirEntryHandle& manifest) {
  try {
    const auto json = nlohmann::json::parse(manifest.open().read_at(0, limits::kManifestBytes));
    if (json.at("format") != kUndoFormat)
      throw Error(ErrorKind::Unsupported, "bad-manifest", "a later release made it");
    const auto text = [&](const char* key) { return json.at(key).get<std::string>(); };
    ReplacedFiles entry{text("id"),    text("sessionId"), text("agent"),
                        text("title"), text("workspace"), json.at("createdAt").get<Time>()};
    entry.folder = manifest.path().parent_path();
    for (const auto& file : json.at("files")) {
      entry.files.push_back({file.at("path").get<std::string>(), file.at("existedBefore").get<bool>(),
                             file.at("existsAfter").get<bool>()});
      if (!file.at("mode").is_null()) entry.files.back().permissions = file.at("mode").get<std::uint32_t>();
    }
    return entry;
  } catch (const nlohmann::json::exception&) {
    throw Error(ErrorKind::Unsupported, "bad-manifest", "its manifest is damaged");
  }
}

OperationReport::Handled ReplacedFiles::contents() const {
  OperationReport::Handled handled{.agent = agent, .id = id, .title = title, .undo_of = session_id};
  for (const FolderEntry& each : entries_of(folder)) {
    const Path copy = folder / each.name;
    if (each.name.starts_with("before-"))
      handled.files.push_back({copy, status_of(copy).value_or(FileStatus{}).size});
  }
  std::ranges::sort(handled.files, {}, &OperationReport::File::path);
  return handled;
}

std::string replace_through_trash(const StorageContext& context, ReplacedFiles entry,
                                  std::span<const FileReplacement> replacements) {
  const Path trash = context.state_folder / "trash";
  entry.id = "undo-" + platform::random_hex(4);
  entry.created_at = milliseconds_now();
  const std::string name = fmt::format("{}-{}", entry.created_at, entry.id);
  bool is_intact = true;
  try {
    for (const FileReplacement& each : replacements) {
      if (each.before)
        write_into_entry(trash, name + '/' + copy_name("before", entry.files.size()), *each.before);
      if (each.after)
        write_into_entry(trash, name + '/' + copy_name("after", entry.files.size()), *each.after);
      entry.files.push_back({each.path, each.before.has_value(), each.after.has_value(), each.permissions});
    }
    // The manifest comes last, so an entry that has one is whole.
    write_into_entry(trash, name + '/' + kUndoManifestName, manifest_json(entry).text());
    replace_all_or_none(entry.workspace, replacements, is_intact);
    return entry.id;
  } catch (const std::runtime_error& error) {
    if (!is_intact)
      throw Error(ErrorKind::Conflict, "file-system",
                  fmt::format("Only some files were changed ({}). `trash restore {}` puts them back.",
                              error.what(), entry.id));
    if (const std::optional<DirEntryHandle> manifest =
            DirEntryHandle::find(trash, name + '/' + kUndoManifestName))
      manifest->remove();
    remove_tree(trash, name);
    if (dynamic_cast<const Error*>(&error) != nullptr) throw;
    throw Error(ErrorKind::Conflict, "file-system", fmt::format("Nothing was changed. {}.", error.what()));
  }
}

OperationReport::Handled restore_replaced_files(const ReplacedFiles& entry) {
  OperationReport::Handled handled{
      .agent = entry.agent, .id = entry.id, .title = entry.title, .undo_of = entry.session_id};
  if (!is_folder(entry.workspace))
    throw Error(ErrorKind::Conflict, "no-workspace", fmt::format("{} is gone.", entry.workspace.string()));
  std::vector<FileReplacement> replacements;
  for (std::size_t index = 0; index < entry.files.size(); ++index) {
    const ReplacedFiles::File& file = entry.files[index];
    const auto read_copy = [&](const char* side, bool exists) -> std::optional<std::string> {
      if (!exists) return std::nullopt;
      const InputFile copy = DirEntryHandle::make(entry.folder, copy_name(side, index)).open();
      return copy.read_at(0, static_cast<std::size_t>(copy.status().size));
    };
    const FileReplacement undone{file.path, read_copy("before", file.existed_before),
                                 read_copy("after", file.exists_after)};
    const std::optional<DirEntryHandle> handle = DirEntryHandle::find(entry.workspace, file.path);
    std::optional<std::string> now = handle ? read_text_file(*handle) : std::nullopt;
    std::optional<std::string> restored =
        text_to_restore(undone, now, entry.folder / copy_name("before", index));
    // A killed undo can leave the draft of a file that it never got to.
    if (handle) handle->sibling(temporary_name(handle->path().filename().native())).remove();
    if (restored == now) continue;
    handled.files.push_back({entry.workspace / file.path, restored.value_or("").size()});
    replacements.push_back({file.path, std::move(now), std::move(restored), file.permissions});
  }
  bool is_intact = true;
  replace_all_or_none(entry.workspace, replacements, is_intact);
  return handled;
}

}  // namespace wi::storage
