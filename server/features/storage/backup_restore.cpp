#include "features/storage/backup_restore.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/fs/atomic_write.h"
#include "base/fs/dir_entry_handle.h"
#include "base/fs/tarball.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/text/text.h"
#include "features/storage/manifest.h"
#include "features/storage/restore_checks.h"
#include "features/storage/running_sessions.h"
#include "features/storage/transfer.h"

namespace wi::storage {
namespace {

/// An archive that has been read to its end, and holds exactly what its manifest lists.
struct VerifiedBackup {
  struct Member : TarMember {
    std::string checksum;
    /// The index of the manifest entry that lists the member. It is unset if no entry does, as for the
    /// manifest itself.
    std::optional<std::size_t> entry;

    bool holds_history_rows() const { return entry && name == history_rows_member(*entry); }
  };

  Manifest manifest;
  std::vector<Member> members;  ///< The members are in the archive's order.
};

bool is_manifest_or_checksum(const TarMember& member) {
  return member.name == kManifestName || member.name == kManifestChecksumName;
}

void require_safe_member(const TarMember& member) {
  constexpr std::size_t kLongestName = 4096;
  if (member.name.size() > kLongestName) throw BadTarball("it has a member whose name is too long");
  if (!is_plain_path(member.name))
    throw BadTarball(fmt::format("its member {:?} leads outside", member.name));
  if (member.kind != FileKind::Regular && member.kind != FileKind::Folder)
    throw BadTarball(fmt::format("its member {:?} is a link or a special file", member.name));
  if (is_manifest_or_checksum(member) && member.size > limits::kManifestBytes)
    throw BadTarball("its manifest is too large");
}

void match_with_manifest(VerifiedBackup& backup) {
  std::multimap<Manifest::File, std::size_t> listed;
  for (std::size_t entry = 0; entry < backup.manifest.entries.size(); ++entry) {
    for (const Manifest::File& file : backup.manifest.entries[entry].files) listed.emplace(file, entry);
  }
  for (VerifiedBackup::Member& member : backup.members) {
    const bool is_folder = member.kind == FileKind::Folder;
    const std::string name = to_valid_utf8(member.name);
    if (const auto listing = listed.extract(is_folder ? Manifest::File{name + '/'}
                                                      : Manifest::File{name, member.size, member.checksum})) {
      member.entry = listing.mapped();
    } else if (!is_folder && !is_manifest_or_checksum(member)) {
      throw BadTarball(fmt::format("its member {:?} is damaged, or is not in its manifest", member.name));
    }
  }
  if (!listed.empty())
    throw BadTarball(fmt::format("it lacks {:?}, which its manifest lists", listed.begin()->first.name));
}

/// Reads the whole archive and writes nothing. Throws BadTarball, whose message is a clause.
VerifiedBackup verify_backup(const InputFile& file, Progress& progress) {
  VerifiedBackup backup;
  std::map<std::string, std::string> texts_by_name;
  TarReader tar(file);
  while (const std::optional<TarMember> member = tar.next()) {
    require_safe_member(*member);
    if (backup.members.size() > limits::kBackupMembers + 2)
      throw BadTarball(fmt::format("it has over {} members", limits::kBackupMembers));
    Checksum checksum;
    std::string text;
    tar.read([&](std::string_view bytes) {
      checksum.add(bytes);
      if (is_manifest_or_checksum(*member)) text += bytes;
      progress.done = tar.position();
    });
    if (is_manifest_or_checksum(*member)) texts_by_name[member->name] = std::move(text);
    backup.members.push_back({*member, checksum.hex()});
  }

  if (!texts_by_name.contains(kManifestName)) throw BadTarball("it has no manifest");
  try {
    backup.manifest = Manifest::parse(texts_by_name[kManifestName]);
  } catch (const Error& error) {
    throw BadTarball(error.what());
  }
  if (texts_by_name[kManifestChecksumName] != manifest_checksum_line(texts_by_name[kManifestName]))
    throw BadTarball("its manifest fails its checksum");
  match_with_manifest(backup);
  return backup;
}

/// The restore of one entry of the manifest.
struct EntryRestore {
  SessionFiles expected;
  SessionFiles restored;
  bool should_continue = false;  ///< It is false once the entry has been refused or has failed.
};

StoredItem item_for(const VerifiedBackup::Member& member, const AgentStorage& agent_storage) {
  const std::string prefix = agent_storage.name() + '/';
  const FileStatus status{.kind = member.kind, .size = member.size};
  std::optional<StoredItem> item =
      member.name.starts_with(prefix)
          ? agent_storage.admit_stored_name(member.name.substr(prefix.size()), status)
          : std::nullopt;
  if (!item)
    throw BadTarball(fmt::format("its member {:?} has no place among the agent's sessions", member.name));
  return std::move(*item);
}

std::vector<EntryRestore> plan_restores(const StorageContext& context, const VerifiedBackup& backup) {
  std::vector<EntryRestore> restores;
  for (const Manifest::Entry& entry : backup.manifest.entries) {
    const AgentStorage* const agent_storage = context.find_agent_storage(entry.agent, entry.home);
    if (agent_storage == nullptr)
      throw BadTarball(
          fmt::format("it has sessions of the agent {:?}, which needs a later release", entry.agent));
    const auto is_valid = [&](const AgentRecord& record) {
      return agent_storage->storage_layout().is_valid(record);
    };
    if (!std::ranges::all_of(entry.records, is_valid))
      throw BadTarball("its manifest has a record that is not a session's");
    const SessionFiles files{.agent_storage = agent_storage,
                             .id = entry.id,
                             .title = entry.title,
                             .subagent_ids = entry.subagent_ids,
                             .records = entry.records};
    restores.push_back({files, files.without_contents()});
  }
  for (const VerifiedBackup::Member& member : backup.members) {
    if (!member.entry || member.holds_history_rows()) continue;
    SessionFiles& files = restores[*member.entry].expected;
    files.items.push_back(item_for(member, *files.agent_storage));
  }
  return restores;
}

bool matches_member(const DirEntryHandle& handle, const VerifiedBackup::Member& member) {
  const FileStatus status = handle.status().value_or(FileStatus{});
  if (status.kind != FileKind::Regular || status.size != member.size) return false;
  Checksum checksum;
  if (status.size > 0)
    handle.open().stream(status.size, [&](std::string_view bytes) { checksum.add(bytes); });
  return checksum.hex() == member.checksum;
}

void unpack(TarReader& tar, const VerifiedBackup::Member& member, SessionFiles& restored,
            OperationReport& report) {
  const StoredItem item = item_for(member, *restored.agent_storage);
  const DirEntryHandle target = item.make_handle();
  if (item.is_folder()) return target.make_folder();
  if (target.status())
    return report.skipped.push_back(name_taken_problem(target.path(), matches_member(target, member)));

  AtomicFile file(target);
  Checksum checksum;
  tar.read([&](std::string_view bytes) {
    checksum.add(bytes);
    file.write(bytes);
  });
  if (checksum.hex() != member.checksum) throw BadTarball("it changed while it was read");
  file.set_attributes(member.permissions, member.modified_ns);
  if (!file.commit()) throw name_taken_error(target.path());
  restored.items.push_back(item);
}

void unpack_history_rows(TarReader& tar, const VerifiedBackup::Member& member, EntryRestore& restore,
                         OperationReport& report) {
  std::string text;
  tar.read([&](std::string_view bytes) { text += bytes; });
  if (Checksum::of(text) != member.checksum) throw BadTarball("it changed while it was read");
  restore_history_rows(restore.expected.keys(), text, restore.restored, report);
}

OperationReport restore_archive(const StorageContext& context, const InputFile& file) {
  const Progress::Job job(context.progress, 2 * file.status().size);
  const VerifiedBackup backup = verify_backup(file, context.progress);
  std::vector<EntryRestore> restores = plan_restores(context, backup);

  OperationReport report;
  const FileHandle lock = context.lock();
  const std::vector<Inventory> inventories = take_inventories(context.agent_storages);
  for (EntryRestore& restore : restores)
    restore.should_continue = check_restorable(
        restore.expected, inventory_of(*restore.expected.agent_storage, inventories), report);
  try {
    TarReader tar(file);
    for (const VerifiedBackup::Member& member : backup.members) {
      tar.next();
      context.progress.done = file.status().size + tar.position();
      if (!member.entry || !restores[*member.entry].should_continue) continue;
      EntryRestore& restore = restores[*member.entry];
      restore.should_continue = report.attempt(restore.restored.id, [&] {
        if (member.holds_history_rows()) return unpack_history_rows(tar, member, restore, report);
        unpack(tar, member, restore.restored, report);
      });
    }
  } catch (const BadTarball& error) {
    throw Error(ErrorKind::Failed, "restore-failed",
                fmt::format("The restore is unfinished: {}.", error.what()));
  }

  std::vector<SessionFiles> in_place;
  for (EntryRestore& restore : restores) {
    if (restore.should_continue) {
      report.attempt(restore.restored.id,
                     [&] { restore_records(restore.expected, restore.restored, report); });
      in_place.push_back(std::move(restore.expected));
    }
    report.add(restore.restored);
  }
  finish_restore(context, in_place, report);
  return report;
}

void restore_foreign_session(const AgentStorage& agent_storage, const Path& folder,
                             const ForeignSession& session, OperationReport& report, Progress& progress) {
  const SessionFiles expected{
      .agent_storage = &agent_storage, .id = session.id, .title = session.title, .records = {session.record}};
  if (const std::optional<OperationReport::Problem> refusal = refuse_if_app_running(expected))
    return report.failed.push_back(*refusal);

  std::vector<OperationReport::File> files;
  if (const std::optional<DirEntryHandle> source = DirEntryHandle::find(folder, session.artifacts);
      source && source->status()) {
    const Path& root = std::ranges::find(agent_storage.roots(), session.root, &StorageRoot::name)->path;
    files = copy_folder(*source, DirEntryHandle::make(root, session.path), report, progress).value_or(files);
  }
  SessionFiles restored = expected.without_contents();
  restore_records(expected, restored, report);
  if (files.empty() && restored.is_empty()) return;
  report.handled.push_back({agent_storage.name(), session.id, session.title, std::move(files),
                            std::vector(restored.records.size(), session.record.store)});
}

OperationReport restore_folder(const StorageContext& context, const Path& folder) {
  for (const AgentStorage& agent_storage : context.agent_storages) {
    const std::optional<std::vector<ForeignSession>> sessions =
        agent_storage.storage_layout().read_foreign_backup(folder);
    if (!sessions) continue;

    OperationReport report;
    const FileHandle lock = context.lock();
    const Progress::Job job(context.progress, measure_tree(folder).bytes);
    for (const ForeignSession& session : *sessions) {
      report.attempt(session.id, [&] {
        restore_foreign_session(agent_storage, folder, session, report, context.progress);
      });
    }
    return report;
  }
  throw BadTarball("it is a folder, and not a backup of workbuddy-manager's");
}

}  // namespace

OperationReport restore_backup(const StorageContext& context, const Path& source) {
  try {
    return is_folder(source) ? restore_folder(context, source) : restore_archive(context, InputFile(source));
  } catch (const BadTarball& error) {
    throw Error(ErrorKind::BadInput, "bad-backup",
                fmt::format("Nothing was restored from {}: {}.", source.string(), error.what()));
  } catch (const std::system_error& error) {
    throw Error(ErrorKind::Failed, "restore-failed", fmt::format("Nothing was restored: {}.", error.what()));
  }
}

}  // namespace wi::storage
