#include "features/storage/report.h"

#include <system_error>
#include <utility>

#include "base/hash.h"

namespace wi::storage {

void OperationReport::add(const SessionFiles& parcel) {
  if (parcel.is_empty()) return;
  Handled& entry = handled.emplace_back(Handled{parcel.site->name(), parcel.id, parcel.title});
  for (const StoredItem& item : parcel.items) {
    if (!item.is_folder()) entry.files.push_back({item.full_path(), item.status.size});
  }
  for (const AgentRecord& record : parcel.records) entry.records.push_back(record.store);
}

bool OperationReport::attempt(const std::string& subject, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::system_error& error) {
    failed.push_back({subject, "file-system", error.what()});
  } catch (const Error& error) {
    const std::string_view sentence = error.what();
    failed.push_back(
        {subject, error.code(), std::string(sentence.substr(0, sentence.find_last_not_of('.') + 1))});
  }
  return false;
}

void OperationReport::begin() {
  is_preview = false;
  handled.clear();
}

OperationReport OperationReport::carry_out(std::span<const SessionFiles> parcels, Progress& progress,
                                           const std::function<void(const SessionFiles&)>& work) const {
  const Progress::Job job(progress, disk_usage().bytes);
  OperationReport report = *this;
  report.begin();
  for (const SessionFiles& parcel : parcels) {
    if (report.attempt(parcel.id, [&] { work(parcel); })) report.add(parcel);
  }
  return report;
}

DiskUsage OperationReport::disk_usage() const {
  DiskUsage disk_usage;
  for (const Handled& each : handled) disk_usage += disk_usage_of(each);
  return disk_usage;
}

std::string OperationReport::digest() const {
  Checksum checksum;
  for (const Handled& each : handled) {
    for (const File& file : each.files) checksum.add(file.path + '\0');
    for (const std::string& store : each.records) checksum.add(store + '\0' + each.id + '\0');
  }
  return checksum.hex();
}

DiskUsage disk_usage_of(const OperationReport::Handled& handled) {
  DiskUsage disk_usage;
  for (const OperationReport::File& file : handled.files) disk_usage += {file.bytes, 1};
  return disk_usage;
}

bool Consent::allows(const OperationReport& preview) const {
  if (is_forced && !plan.empty() && plan != preview.digest()) {
    throw Error(ErrorKind::Conflict, "plan-changed",
                "The files are no longer those of the preview, so nothing was done. Preview it again.");
  }
  return is_forced;
}

}  // namespace wi::storage
