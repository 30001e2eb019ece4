#include "features/storage/backup_restore.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/fs/atomic_write.h"
#include "base/fs/dir_entry_handle.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/text/text.h"
#include "features/storage/backup.h"
#include "features/storage/restore_checks.h"
#include "features/storage/running_sessions.h"
#include "features/storage/transfer.h"

namespace wi::storage {
namespace {

bool is_description(const TarMember& member) {
  return member.name == kManifestName || member.name == kSealName;
}

void require_harmless(const TarMember& member) {
  constexpr std::size_t kLongestName = 4096;
  if (member.name.size() > kLongestName) throw BadTarball("it has a member whose name is too long");
  if (!is_plain_path(member.name))
    throw BadTarball(fmt::format("its member {:?} leads outside", member.name));
  if (member.kind != FileKind::Regular && member.kind != FileKind::Folder)
    throw BadTarball(fmt::format("its member {:?} is a link or a special file", member.name));
  if (is_description(member) && member.size > limits::kManifestBytes)
    throw BadTarball("its manifest is too large");
}

void match_with_manifest(VerifiedBackup& backup) {
  std::multimap<Manifest::File, std::size_t> promised;
  for (std::size_t entry = 0; entry < backup.manifest.entries.size(); ++entry) {
    for (const Manifest::File& file : backup.manifest.entries[entry].files) promised.emplace(file, entry);
  }
  for (VerifiedBackup::Member& member : backup.members) {
    const bool is_folder = member.kind == FileKind::Folder;
    const std::string name = to_valid_utf8(member.name);
    if (const auto promise = promised.extract(
            is_folder ? Manifest::File{name + '/'} : Manifest::File{name, member.size, member.checksum})) {
      member.entry = promise.mapped();
    } else if (!is_folder && !is_description(member)) {
      throw BadTarball(fmt::format("its member {:?} is damaged, or is not in its manifest", member.name));
    }
  }
  if (!promised.empty())
    throw BadTarball(fmt::format("it lacks {:?}, which its manifest lists", promised.begin()->first.name));
}

/// One for each entry of the manifest.
struct Arrival {
  SessionFiles expected;
  SessionFiles arrived;
  bool is_under_way = false;
};

StoredItem item_for(const VerifiedBackup::Member& member, const AgentStorage& site) {
  const std::string prefix = site.name() + '/';
  const FileStatus status{.kind = member.kind, .size = member.size};
  std::optional<StoredItem> item =
      member.name.starts_with(prefix) ? site.admit(member.name.substr(prefix.size()), status) : std::nullopt;
  if (!item)
    throw BadTarball(fmt::format("its member {:?} has no place among the agent's sessions", member.name));
  return std::move(*item);
}

std::vector<Arrival> plan_arrivals(const StorageContext& context, const VerifiedBackup& backup) {
  std::vector<Arrival> arrivals;
  for (const Manifest::Entry& entry : backup.manifest.entries) {
    const AgentStorage* const site = context.site_named(entry.agent);
    if (site == nullptr)
      throw BadTarball(
          fmt::format("it has sessions of the agent {:?}, which needs a later release", entry.agent));
    const auto is_valid = [&](const AgentRecord& record) { return site->storage_layout().is_valid(record); };
    if (!std::ranges::all_of(entry.records, is_valid))
      throw BadTarball("its manifest has a record that is not a session's");
    const SessionFiles parcel{.site = site, .id = entry.id, .title = entry.title, .records = entry.records};
    arrivals.push_back({parcel, parcel.emptied()});
  }
  for (const VerifiedBackup::Member& member : backup.members) {
    if (!member.entry) continue;
    SessionFiles& parcel = arrivals[*member.entry].expected;
    parcel.items.push_back(item_for(member, *parcel.site));
  }
  return arrivals;
}

bool holds(const DirEntryHandle& spot, const VerifiedBackup::Member& member) {
  const FileStatus status = spot.status().value_or(FileStatus{});
  if (status.kind != FileKind::Regular || status.size != member.size) return false;
  Checksum checksum;
  if (status.size > 0) spot.open().stream(status.size, [&](std::string_view bytes) { checksum.add(bytes); });
  return checksum.hex() == member.checksum;
}

void unpack(TarReader& tar, const VerifiedBackup::Member& member, SessionFiles& arrived,
            OperationReport& report) {
  const StoredItem item = item_for(member, *arrived.site);
  const DirEntryHandle target = item.make_handle();
  if (item.is_folder()) return target.make_folder();
  if (target.status()) return report.skipped.push_back(name_is_taken(target.path(), holds(target, member)));

  AtomicFile file(target);
  Checksum checksum;
  tar.read([&](std::string_view bytes) {
    checksum.add(bytes);
    file.write(bytes);
  });
  if (checksum.hex() != member.checksum) throw BadTarball("it changed while it was read");
  file.set_attributes(member.permissions, member.modified_ns);
  if (!file.commit()) throw name_taken(target.path());
  arrived.items.push_back(item);
}

OperationReport restore_archive(const StorageContext& context, const InputFile& file) {
  const Progress::Job job(context.progress, 2 * file.status().size);
  const VerifiedBackup backup = verify_backup(file, context.progress);
  std::vector<Arrival> arrivals = plan_arrivals(context, backup);

  OperationReport report;
  const FileHandle lock = context.lock();
  const std::vector<Inventory> inventories = take_inventories(context.sites);
  for (Arrival& arrival : arrivals)
    arrival.is_under_way =
        may_come_home(arrival.expected, inventory_of(*arrival.expected.site, inventories), report);
  try {
    TarReader tar(file);
    for (const VerifiedBackup::Member& member : backup.members) {
      tar.next();
      context.progress.done = file.status().size + tar.position();
      if (!member.entry || !arrivals[*member.entry].is_under_way) continue;
      Arrival& arrival = arrivals[*member.entry];
      arrival.is_under_way =
          report.attempt(arrival.arrived.id, [&] { unpack(tar, member, arrival.arrived, report); });
    }
  } catch (const BadTarball& error) {
    throw Error(ErrorKind::Failed, "restore-failed",
                fmt::format("The restore is unfinished: {}.", error.what()));
  }

  for (Arrival& arrival : arrivals) {
    if (arrival.is_under_way)
      report.attempt(arrival.arrived.id,
                     [&] { put_records_back(arrival.expected, arrival.arrived, report); });
    report.add(arrival.arrived);
  }
  return report;
}

void restore_foreign_session(const AgentStorage& site, const Path& folder, const ForeignSession& session,
                             OperationReport& report, Progress& progress) {
  const SessionFiles expected{
      .site = &site, .id = session.id, .title = session.title, .records = {session.record}};
  if (const std::optional<OperationReport::Remark> refusal = while_app_runs(expected))
    return report.failed.push_back(*refusal);

  std::vector<OperationReport::File> files;
  if (const std::optional<DirEntryHandle> source = DirEntryHandle::find(folder, session.artifacts);
      source && source->status()) {
    const Path& root = std::ranges::find(site.roots(), session.root, &StorageRoot::name)->path;
    files = copy_folder(*source, DirEntryHandle::make(root, session.path), report, progress).value_or(files);
  }
  SessionFiles arrived = expected.emptied();
  put_records_back(expected, arrived, report);
  if (files.empty() && arrived.is_empty()) return;
  report.handled.push_back({site.name(), session.id, session.title, std::move(files),
                            std::vector(arrived.records.size(), session.record.store)});
}

OperationReport restore_folder(const StorageContext& context, const Path& folder) {
  for (const AgentStorage& site : context.sites) {
    const std::optional<std::vector<ForeignSession>> sessions =
        site.storage_layout().read_foreign_backup(folder);
    if (!sessions) continue;

    OperationReport report;
    const FileHandle lock = context.lock();
    const Progress::Job job(context.progress, measure_tree(folder).bytes);
    for (const ForeignSession& session : *sessions) {
      report.attempt(session.id,
                     [&] { restore_foreign_session(site, folder, session, report, context.progress); });
    }
    return report;
  }
  throw BadTarball("it is a folder, and not a backup of workbuddy-manager's");
}

}  // namespace

VerifiedBackup verify_backup(const InputFile& file, Progress& progress) {
  VerifiedBackup backup;
  std::map<std::string, std::string> descriptions;
  TarReader tar(file);
  while (const std::optional<TarMember> member = tar.next()) {
    require_harmless(*member);
    if (backup.members.size() > limits::kBackupMembers + 2)
      throw BadTarball(fmt::format("it has over {} members", limits::kBackupMembers));
    Checksum checksum;
    std::string text;
    tar.read([&](std::string_view bytes) {
      checksum.add(bytes);
      if (is_description(*member)) text += bytes;
      progress.done = tar.position();
    });
    if (is_description(*member)) descriptions[member->name] = std::move(text);
    backup.members.push_back({*member, checksum.hex()});
  }

  if (!descriptions.contains(kManifestName)) throw BadTarball("it has no manifest");
  try {
    backup.manifest = Manifest::parse(descriptions[kManifestName]);
  } catch (const Error& error) {
    throw BadTarball(error.what());
  }
  if (descriptions[kSealName] != seal_for(descriptions[kManifestName]))
    throw BadTarball("its manifest fails its checksum");
  match_with_manifest(backup);
  return backup;
}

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
