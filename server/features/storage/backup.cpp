#include "features/storage/backup.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_set>

#include "agents/registry.h"
#include "base/calendar.h"
#include "base/fs/atomic_write.h"
#include "base/fs/lines.h"
#include "base/fs/tarball.h"
#include "base/hash.h"
#include "base/limits.h"
#include "features/storage/attachments.h"
#include "features/storage/forks.h"
#include "features/storage/manifest.h"
#include "features/storage/running_sessions.h"
#include "features/storage/selection.h"
#include "features/storage/transfer.h"

namespace wi::storage {
namespace {

constexpr std::uint32_t kPrivateFile = 0600;
constexpr std::uint32_t kPrivateFolder = 0700;

class ArchiveWriter {
 public:
  ArchiveWriter(const DirEntryHandle& output, OperationReport& report, Progress& progress)
      : file_(output),
        tar_([this](std::string_view bytes) { file_.write(bytes); }),
        report_(report),
        progress_(progress) {}

  void add(const SessionFiles& files, const RunningSessionCheck& running_check) {
    Manifest::Entry& entry = manifest_.entries.emplace_back(Manifest::Entry::of(files));
    SessionFiles stored = files.without_contents();
    stored.records = files.records;
    // The rows are read before the logs, so that they never describe more of a growing log than is stored.
    std::vector<AgentRecord> rows;
    report_.attempt(files.id,
                    [&] { rows = files.agent_storage->storage_layout().history_rows(files.keys()); });
    entry.history_rows = stored.history_rows = count_rows(rows);
    for (StoredItem item : files.items) {
      const std::string name = files.agent_storage->name() + '/' + item.stored_name();
      if (item.is_folder()) {
        tar_.begin({name, FileKind::Folder, 0, kPrivateFolder, manifest_.created_at * 1'000'000});
        entry.files.push_back({name + '/'});
      } else if (item.status.kind == FileKind::Link) {
        (item.is_log() ? report_.failed : report_.skipped)
            .push_back({item.full_path(), "not-a-file", "it is a link"});
      } else if (const std::optional<InputFile> file = open(item)) {
        const bool is_live =
            item.category == StorageCategory::Sessions && is_named_as_log(name) &&
            (running_check.is_recent(file->status()) || running_check.is_reported_running(item.owner));
        item.status.size = is_live ? size_of_whole_records(*file, compression_of(name)) : file->status().size;
        entry.files.push_back(add_file(name, *file, item.status.size));
        stored.items.push_back(std::move(item));
      }
    }
    if (!rows.empty()) {
      const std::string name = history_rows_member(manifest_.entries.size() - 1);
      const std::string text = history_rows_text(rows);
      add_text(name, text);
      entry.files.push_back({name, text.size(), Checksum::of(text)});
    }
    member_count_ += entry.files.size();
    report_.add(stored);
  }

  void finish() {
    const std::string manifest = manifest_.text();
    if (manifest.size() > limits::kManifestBytes || member_count_ > limits::kBackupMembers) {
      throw Error(ErrorKind::TooLarge, "backup-failed",
                  "That is too many files for one backup. Back up fewer sessions at a time.");
    }
    add_text(kManifestName, manifest);
    add_text(kManifestChecksumName, manifest_checksum_line(manifest));
    tar_.finish();
    if (!file_.commit()) throw name_taken_error("the output");
  }

 private:
  /// Returns nothing for a temporary or unreadable file. An empty file is not opened, because it may be an
  /// agent's lock.
  std::optional<InputFile> open(const StoredItem& item) {
    std::optional<InputFile> file;
    if (is_temporary_name(item.full_path().filename().native())) return file;
    if (item.status.size == 0) return InputFile("", item.status);
    report_.attempt(item.full_path(), [&] {
      const std::optional<DirEntryHandle> handle = item.find_handle();
      if (!handle) throw_system_error(item.full_path());
      file.emplace(handle->open());
    });
    return file;
  }

  Manifest::File add_file(const std::string& name, const InputFile& file, std::uint64_t size) {
    tar_.begin({name, FileKind::Regular, size, file.permissions() | kPrivateFile, file.status().modified_ns});
    Checksum checksum;
    file.stream(size, [&](std::string_view bytes) {
      checksum.add(bytes);
      tar_.write(bytes);
      progress_.done += bytes.size();
    });
    return {name, size, checksum.hex()};
  }

  void add_text(const std::string& name, const std::string& text) {
    tar_.begin({name, FileKind::Regular, text.size(), kPrivateFile, manifest_.created_at * 1'000'000});
    tar_.write(text);
  }

  AtomicFile file_;
  TarWriter tar_;
  OperationReport& report_;
  Progress& progress_;
  Manifest manifest_{milliseconds_now()};
  std::size_t member_count_ = 0;
};

/// Selects the attachments that the logs of `sessions` name.
Selection select_attachments(const Inventory& inventory, std::span<const Selection> sessions) {
  Selection selection{{inventory.agent_storage, kAttachmentsId, "Attachments"}, &inventory};
  if (!inventory.by_category.contains(StorageCategory::Attachments)) return selection;

  std::set<std::string, std::less<>> named;
  for (const Selection& session : sessions) {
    for (const StoredItem& item : session.files.items) {
      if (session.inventory == &inventory && item.role == FileRole::Log)
        add_named_hashes(item.full_path(), named);
    }
  }
  std::ranges::copy_if(inventory.items, std::back_inserter(selection.files.items),
                       [&](const StoredItem& item) {
                         return item.category == StorageCategory::Attachments && !item.is_folder() &&
                                named.contains(hash_of(item));
                       });
  return selection;
}

void report_unreachable(const Inventory& inventory, const std::vector<FoundLog>& logs,
                        OperationReport& report) {
  std::unordered_set<std::string> reached;
  for (const StoredItem& item : inventory.items) reached.insert(item.root->path.native() + '/' + item.path);
  for (const auto& [id, log, is_set_aside] : logs) {
    if (!reached.contains(log) && status_of(log)) report.failed.push_back(out_of_reach_problem(id, log));
  }
  // If the agent has sessions, each of them reports this error already.
  if (const auto& error = inventory.records_error; error && inventory.by_owner().empty())
    report.failed.push_back({inventory.agent_storage->name(), error->code, error->message});
  for (const StoredItem& folder : inventory.unreadable_folders) {
    if (folder.owner.empty() && folder.root->path == inventory.agent_storage->agent()->log_folder())
      report.failed.push_back({folder.full_path(), "unreadable-folder", "it may not be listed"});
  }
}

void warn_of_missing_parents(std::span<const Selection> selections, OperationReport& report) {
  std::vector<SessionFiles> sessions;
  for (const Selection& selection : selections) sessions.push_back(selection.files);
  warn_of_missing_bases(sessions, sessions, "Back up both, or it may not open in full.", report);
}

DirEntryHandle new_output_handle(const Path& output) {
  const std::optional<DirEntryHandle> handle =
      DirEntryHandle::find(output.parent_path(), output.filename().native());
  if (!handle)
    throw Error(ErrorKind::NotFound, "backup-failed",
                fmt::format("There is no folder {}.", output.parent_path().string()));
  if (handle->status())
    throw Error(ErrorKind::Conflict, "file-exists",
                fmt::format("{} exists, and a backup replaces nothing. Give the name of a new file.",
                            output.string()));
  return *handle;
}

OperationReport write_backup(const StorageContext& context, const std::vector<std::string>& typed_ids,
                             std::string_view agent, const DirEntryHandle& output) {
  OperationReport report;
  const std::vector<IndexedLog> sessions = context.history->all_sessions().sessions(
      typed_ids.empty() ? IndexWait::TakeWhatIsReady : IndexWait::WaitForAll);
  const std::vector<Inventory> inventories = take_inventories(context.agent_storages);
  std::vector<Selection> selections = select_sessions(typed_ids, sessions, inventories, {});
  warn_of_missing_parents(selections, report);
  std::map<const Inventory*, RunningSessionCheck> running_checks;
  for (const Inventory& inventory : inventories) {
    if (typed_ids.empty() && (agent.empty() || inventory.agent_storage->name() == agent)) {
      std::ranges::move(select_all(sessions, inventory), std::back_inserter(selections));
      report_unreachable(inventory, inventory.agent_storage->agent()->find_logs().logs, report);
    }
    if (Selection attachments = select_attachments(inventory, selections); !attachments.files.is_empty())
      selections.insert(selections.begin(), std::move(attachments));
    running_checks.try_emplace(&inventory, context, inventory);
  }
  if (selections.empty() && report.failed.empty())
    throw Error(ErrorKind::NotFound, "session-not-found",
                "There is no session to back up. `workspace-inspector doctor` says where it looked.");

  std::uint64_t bytes = 0;
  for (const Selection& selection : selections) bytes += disk_usage_of(selection.files.items).bytes;
  const Progress::Job job(context.progress, bytes);
  ArchiveWriter archive(output, report, context.progress);
  for (const Selection& selection : selections) {
    if (selection.why_incomplete) report.failed.push_back(*selection.why_incomplete);
    archive.add(selection.files, running_checks.at(selection.inventory));
  }
  archive.finish();
  return report;
}

}  // namespace

OperationReport back_up(const StorageContext& context, const std::vector<std::string>& typed_ids,
                        std::string_view agent, const Path& output) {
  try {
    return write_backup(context, typed_ids, agent, new_output_handle(output));
  } catch (const std::system_error& error) {
    throw Error(ErrorKind::Failed, "backup-failed", fmt::format("No backup was written: {}.", error.what()));
  }
}

}  // namespace wi::storage
