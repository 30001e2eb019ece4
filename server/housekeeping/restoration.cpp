#include "housekeeping/restoration.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/checksum.h"
#include "base/new_file.h"
#include "housekeeping/homecoming.h"
#include "housekeeping/transfer.h"
#include "housekeeping/verified_backup.h"
#include "housekeeping/vigil.h"

namespace wi::housekeeping {
namespace {

/// One for each entry of the manifest.
struct Arrival {
  Parcel expected;
  Parcel arrived;
  bool is_under_way = false;
};

Item item_for(const VerifiedBackup::Member& member, const Site& site) {
  const std::string prefix = site.name() + '/';
  const FileStatus status{.kind = member.kind, .size = member.size};
  std::optional<Item> item =
      member.name.starts_with(prefix) ? site.admit(member.name.substr(prefix.size()), status) : std::nullopt;
  if (!item)
    throw BadTarball(fmt::format("its member {:?} has no place among the agent's sessions", member.name));
  return std::move(*item);
}

std::vector<Arrival> plan_arrivals(const Household& household, const VerifiedBackup& backup) {
  std::vector<Arrival> arrivals;
  for (const Manifest::Entry& entry : backup.manifest.entries) {
    const Site* const site = household.site_named(entry.agent);
    if (site == nullptr)
      throw BadTarball(
          fmt::format("it has sessions of the agent {:?}, which needs a later release", entry.agent));
    const auto is_valid = [&](const Record& record) { return site->estate().is_valid(record); };
    if (!std::ranges::all_of(entry.records, is_valid))
      throw BadTarball("its manifest has a record that is not a session's");
    const Parcel parcel{.site = site, .id = entry.id, .title = entry.title, .records = entry.records};
    arrivals.push_back({parcel, parcel.emptied()});
  }
  for (const VerifiedBackup::Member& member : backup.members) {
    if (!member.entry) continue;
    Parcel& parcel = arrivals[*member.entry].expected;
    parcel.items.push_back(item_for(member, *parcel.site));
  }
  return arrivals;
}

bool holds(const Spot& spot, const VerifiedBackup::Member& member) {
  const FileStatus status = spot.status().value_or(FileStatus{});
  if (status.kind != FileKind::Regular || status.size != member.size) return false;
  Checksum checksum;
  if (status.size > 0) spot.open().stream(status.size, [&](std::string_view bytes) { checksum.add(bytes); });
  return checksum.hex() == member.checksum;
}

void unpack(TarReader& tar, const VerifiedBackup::Member& member, Parcel& arrived, Report& report) {
  const Item item = item_for(member, *arrived.site);
  const Spot target = item.make_spot();
  if (item.is_folder()) return target.make_folder();
  if (target.status()) return report.skipped.push_back(name_is_taken(target.path(), holds(target, member)));

  NewFile file(target);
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

Report restore_archive(const Household& household, const InputFile& file) {
  const Progress::Job job(household.progress, 2 * file.status().size);
  const VerifiedBackup backup = verify_backup(file, household.progress);
  std::vector<Arrival> arrivals = plan_arrivals(household, backup);

  Report report;
  const Handle lock = household.lock();
  const std::vector<Inventory> inventories = take_inventories(household.sites);
  for (Arrival& arrival : arrivals)
    arrival.is_under_way =
        may_come_home(arrival.expected, inventory_of(*arrival.expected.site, inventories), report);
  try {
    TarReader tar(file);
    for (const VerifiedBackup::Member& member : backup.members) {
      tar.next();
      household.progress.done = file.status().size + tar.position();
      if (!member.entry || !arrivals[*member.entry].is_under_way) continue;
      Arrival& arrival = arrivals[*member.entry];
      arrival.is_under_way =
          report.attempt(arrival.arrived.id, [&] { unpack(tar, member, arrival.arrived, report); });
    }
  } catch (const BadTarball& error) {
    throw Error(Fault::Failed, "restore-failed", fmt::format("The restore is unfinished: {}.", error.what()));
  }

  for (Arrival& arrival : arrivals) {
    if (arrival.is_under_way)
      report.attempt(arrival.arrived.id,
                     [&] { put_records_back(arrival.expected, arrival.arrived, report); });
    report.add(arrival.arrived);
  }
  return report;
}

void restore_foreign_session(const Site& site, const Path& folder, const ForeignSession& session,
                             Report& report, Progress& progress) {
  const Parcel expected{.site = &site, .id = session.id, .title = session.title, .records = {session.record}};
  if (const std::optional<Report::Remark> refusal = while_app_runs(expected))
    return report.failed.push_back(*refusal);

  std::vector<Report::File> files;
  if (const std::optional<Spot> source = Spot::find(folder, session.artifacts); source && source->status()) {
    const Path& root = std::ranges::find(site.roots(), session.root, &Root::name)->path;
    files = copy_folder(*source, Spot::make(root, session.path), report, progress).value_or(files);
  }
  Parcel arrived = expected.emptied();
  put_records_back(expected, arrived, report);
  if (files.empty() && arrived.is_empty()) return;
  report.handled.push_back({site.name(), session.id, session.title, std::move(files),
                            std::vector(arrived.records.size(), session.record.store)});
}

Report restore_folder(const Household& household, const Path& folder) {
  for (const Site& site : household.sites) {
    const std::optional<std::vector<ForeignSession>> sessions = site.estate().read_foreign_backup(folder);
    if (!sessions) continue;

    Report report;
    const Handle lock = household.lock();
    const Progress::Job job(household.progress, measure_tree(folder).bytes);
    for (const ForeignSession& session : *sessions) {
      report.attempt(session.id,
                     [&] { restore_foreign_session(site, folder, session, report, household.progress); });
    }
    return report;
  }
  throw BadTarball("it is a folder, and not a backup of workbuddy-manager's");
}

}  // namespace

Report restore_backup(const Household& household, const Path& source) {
  try {
    return is_folder(source) ? restore_folder(household, source)
                             : restore_archive(household, InputFile(source));
  } catch (const BadTarball& error) {
    throw Error(Fault::BadInput, "bad-backup",
                fmt::format("Nothing was restored from {}: {}.", source.string(), error.what()));
  } catch (const std::system_error& error) {
    throw Error(Fault::Failed, "restore-failed", fmt::format("Nothing was restored: {}.", error.what()));
  }
}

}  // namespace wi::housekeeping
