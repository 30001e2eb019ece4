#include "housekeeping/report.h"

#include <system_error>
#include <utility>

#include "base/checksum.h"

namespace wi::housekeeping {

void Report::add(const Parcel& parcel) {
  if (parcel.is_empty()) return;
  Handled& entry = handled.emplace_back(Handled{parcel.site->name(), parcel.id, parcel.title});
  for (const Item& item : parcel.items) {
    if (!item.is_folder()) entry.files.push_back({item.full_path(), item.status.size});
  }
  for (const Record& record : parcel.records) entry.records.push_back(record.store);
}

bool Report::attempt(const std::string& subject, const std::function<void()>& work) {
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

void Report::begin() {
  is_preview = false;
  handled.clear();
}

Report Report::carry_out(std::span<const Parcel> parcels, Progress& progress,
                         const std::function<void(const Parcel&)>& work) const {
  const Progress::Job job(progress, amount().bytes);
  Report report = *this;
  report.begin();
  for (const Parcel& parcel : parcels) {
    if (report.attempt(parcel.id, [&] { work(parcel); })) report.add(parcel);
  }
  return report;
}

Amount Report::amount() const {
  Amount amount;
  for (const Handled& each : handled) amount += amount_of(each);
  return amount;
}

std::string Report::digest() const {
  Checksum checksum;
  for (const Handled& each : handled) {
    for (const File& file : each.files) checksum.add(file.path + '\0');
    for (const std::string& store : each.records) checksum.add(store + '\0' + each.id + '\0');
  }
  return checksum.hex();
}

Amount amount_of(const Report::Handled& handled) {
  Amount amount;
  for (const Report::File& file : handled.files) amount += {file.bytes, 1};
  return amount;
}

bool Consent::allows(const Report& preview) const {
  if (is_forced && !plan.empty() && plan != preview.digest()) {
    throw Error(Fault::Conflict, "plan-changed",
                "The files are no longer those of the preview, so nothing was done. Preview it again.");
  }
  return is_forced;
}

}  // namespace wi::housekeeping
