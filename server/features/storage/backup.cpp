#include "features/storage/backup.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "agents/registry.h"
#include "base/calendar.h"
#include "base/fs/atomic_write.h"
#include "base/fs/lines.h"
#include "base/fs/tarball.h"
#include "base/hash.h"
#include "base/limits.h"
#include "features/storage/attachments.h"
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

  void add(const SessionFiles& parcel, const RunningSessionCheck& vigil) {
    Manifest::Entry& entry = manifest_.entries.emplace_back(Manifest::Entry::of(parcel));
    SessionFiles stored = parcel.emptied();
    stored.records = parcel.records;
    for (StoredItem item : parcel.items) {
      const std::string name = parcel.site->name() + '/' + item.stored_name();
      if (item.is_folder()) {
        tar_.begin({name, FileKind::Folder, 0, kPrivateFolder, manifest_.created_at * 1'000'000});
        entry.files.push_back({name + '/'});
      } else if (item.status.kind == FileKind::Link) {
        (item.is_log() ? report_.failed : report_.skipped)
            .push_back({item.full_path(), "not-a-file", "it is a link"});
      } else if (const std::optional<InputFile> file = open(item)) {
        const bool is_live = item.category == StorageCategory::Sessions && is_named_as_log(name) &&
                             (vigil.is_recent(file->status()) || vigil.is_said_to_run(item.owner));
        item.status.size = is_live ? size_of_whole_records(*file, compression_of(name)) : file->status().size;
        entry.files.push_back(add_file(name, *file, item.status.size));
        stored.items.push_back(std::move(item));
      }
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
    add_text(kSealName, seal_for(manifest));
    tar_.finish();
    if (!file_.commit()) throw name_taken("the output");
  }

 private:
  /// An empty file may be an agent's lock, and is not even opened.
  std::optional<InputFile> open(const StoredItem& item) {
    std::optional<InputFile> file;
    if (is_temporary_name(item.full_path().filename().native())) return file;
    if (item.status.size == 0) return InputFile("", item.status);
    report_.attempt(item.full_path(), [&] {
      const std::optional<DirEntryHandle> spot = item.find_handle();
      if (!spot) throw_system_error(item.full_path());
      file.emplace(spot->open());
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

/// Those that the chosen sessions' logs name.
Chosen choose_attachments(const Inventory& inventory, std::span<const Chosen> sessions) {
  Chosen chosen{{inventory.site, kAttachmentsId, "Attachments"}, &inventory};
  if (!inventory.by_category.contains(StorageCategory::Attachments)) return chosen;

  std::set<std::string, std::less<>> named;
  for (const Chosen& session : sessions) {
    for (const StoredItem& item : session.parcel.items) {
      if (session.inventory == &inventory && item.role == FileRole::Log)
        add_named_hashes(item.full_path(), named);
    }
  }
  std::ranges::copy_if(inventory.items, std::back_inserter(chosen.parcel.items), [&](const StoredItem& item) {
    return item.category == StorageCategory::Attachments && !item.is_folder() &&
           named.contains(hash_of(item));
  });
  return chosen;
}

void note_what_was_not_reached(const Inventory& inventory, const std::vector<FoundLog>& logs,
                               OperationReport& report) {
  std::unordered_set<std::string> reached;
  for (const StoredItem& item : inventory.items) reached.insert(item.root->path.native() + '/' + item.path);
  for (const auto& [id, log] : logs) {
    if (!reached.contains(log) && status_of(log)) report.failed.push_back(out_of_reach(id, log));
  }
  // Otherwise each session says so.
  if (const auto& trouble = inventory.why_no_records; trouble && inventory.by_owner().empty())
    report.failed.push_back({inventory.site->name(), trouble->code, trouble->message});
  for (const StoredItem& folder : inventory.closed) {
    if (folder.owner.empty() && folder.root->path == inventory.site->agent()->log_folder())
      report.failed.push_back({folder.full_path(), "unreadable-folder", "it may not be listed"});
  }
}

void warn_of_missing_parents(const StorageContext& context, std::span<const Chosen> all,
                             OperationReport& report) {
  for (const Chosen& chosen : all) {
    if (chosen.family.empty()) continue;
    const IndexedLog& fork = *chosen.family.front();
    const auto is_parent = [&](const Chosen& other) { return other.parcel.id == fork.parent_id; };
    if (!needs_parents_log(context, fork) || std::ranges::any_of(all, is_parent)) continue;
    report.warnings.push_back(fork_needs_log(fork, "Back up both, or it may not open in full."));
  }
}

DirEntryHandle free_spot_for(const Path& output) {
  const std::optional<DirEntryHandle> spot =
      DirEntryHandle::find(output.parent_path(), output.filename().native());
  if (!spot)
    throw Error(ErrorKind::NotFound, "backup-failed",
                fmt::format("There is no folder {}.", output.parent_path().string()));
  if (spot->status())
    throw Error(ErrorKind::Conflict, "file-exists",
                fmt::format("{} exists, and a backup replaces nothing. Give the name of a new file.",
                            output.string()));
  return *spot;
}

OperationReport write_backup(const StorageContext& context, const std::vector<std::string>& typed_ids,
                             std::string_view agent, const DirEntryHandle& output) {
  OperationReport report;
  const std::vector<IndexedLog> sessions = context.history->all_sessions().sessions(
      typed_ids.empty() ? IndexWait::TakeWhatIsReady : IndexWait::WaitForAll);
  const std::vector<Inventory> inventories = take_inventories(context.sites);
  std::vector<Chosen> all = choose(typed_ids, sessions, inventories, {});
  warn_of_missing_parents(context, all, report);
  std::map<const Inventory*, RunningSessionCheck> vigils;
  for (const Inventory& inventory : inventories) {
    if (typed_ids.empty() && (agent.empty() || inventory.site->name() == agent)) {
      std::ranges::move(choose_all(sessions, inventory), std::back_inserter(all));
      note_what_was_not_reached(inventory, inventory.site->agent()->find_logs().logs, report);
    }
    if (Chosen attachments = choose_attachments(inventory, all); !attachments.parcel.is_empty())
      all.insert(all.begin(), std::move(attachments));
    vigils.try_emplace(&inventory, context, inventory);
  }
  if (all.empty() && report.failed.empty())
    throw Error(ErrorKind::NotFound, "session-not-found",
                "There is no session to back up. `workspace-inspector doctor` says where it looked.");

  std::uint64_t bytes = 0;
  for (const Chosen& chosen : all) bytes += disk_usage_of(chosen.parcel.items).bytes;
  const Progress::Job job(context.progress, bytes);
  ArchiveWriter archive(output, report, context.progress);
  for (const Chosen& chosen : all) {
    if (chosen.gap) report.failed.push_back(*chosen.gap);
    archive.add(chosen.parcel, vigils.at(chosen.inventory));
  }
  archive.finish();
  return report;
}

}  // namespace

std::string seal_for(std::string_view manifest) {
  return fmt::format("{}  {}\n", Checksum::of(manifest), kManifestName);
}

OperationReport back_up(const StorageContext& context, const std::vector<std::string>& typed_ids,
                        std::string_view agent, const Path& output) {
  try {
    return write_backup(context, typed_ids, agent, free_spot_for(output));
  } catch (const std::system_error& error) {
    throw Error(ErrorKind::Failed, "backup-failed", fmt::format("No backup was written: {}.", error.what()));
  }
}

}  // namespace wi::storage
