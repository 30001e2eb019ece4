#include "housekeeping/trash.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <system_error>

#include "base/calendar.h"
#include "base/limits.h"
#include "base/new_file.h"
#include "base/platform.h"
#include "base/text.h"
#include "housekeeping/transfer.h"

namespace wi::housekeeping {
namespace {

/// So that a read-only folder stops it before anything has moved.
void require_removable(const Parcel& parcel) {
  for (const Item& item : parcel.items) {
    if (const std::optional<Spot> spot = item.find_spot()) spot->require_writable_folder();
  }
}

void write_manifest(const Spot& target, const Parcel& parcel) {
  NewFile file(target);
  file.write(Manifest{milliseconds_now(), {Manifest::Entry::of(parcel)}}.text());
  if (!file.commit()) throw name_taken(target.path());
}

}  // namespace

Amount TrashEntry::amount() const {
  Amount amount;
  for (const TreeEntry& each : contents) amount += Amount::of(each.status);
  return amount;
}

Trash::Trash(const Household& household) : household_(household), folder_(household.state_folder / "trash") {
  for (const FolderEntry& entry : wi::entries_of(folder_)) {
    if (entry.kind != FileKind::Folder) continue;
    const auto warn = [&](const char* reason) {
      warnings_.push_back(
          {"bad-trash-entry", fmt::format("{} is left alone: {}.", (folder_ / entry.name).string(), reason)});
    };
    try {
      read(entry.name);
    } catch (const std::system_error& error) {
      warn(error.what());
    } catch (const Error& error) {
      warn(error.what());
    }
  }
  std::ranges::sort(entries_, std::greater(),
                    [](const TrashEntry& entry) { return std::tie(entry.deleted_at, entry.folder); });
}

void Trash::read(const std::string& name) {
  const std::optional<Spot> file = Spot::find(folder_, name + '/' + kManifestName);
  if (!file) return;  // it has just been emptied
  if (!file->status()) {
    remnants_.push_back(name);
    return;
  }
  const Manifest manifest = Manifest::parse(file->open().read_at(0, limits::kManifestBytes));
  if (manifest.entries.empty()) return;
  const Manifest::Entry& about = manifest.entries.front();
  const Site* const site = household_.site_named(about.agent);
  if (site == nullptr || to_valid_utf8(site->agent()->home().native()) != about.home) return;

  TrashEntry entry{site, folder_ / name, manifest.created_at, about};
  if (const std::optional<FileStatus> files = file->beside("files").status()) {
    if (files->kind != FileKind::Folder)
      throw std::system_error(std::make_error_code(std::errc::not_a_directory), entry.files());
    entry.contents = list_tree(entry.files());
  }
  std::erase_if(entry.contents,
                [](const TreeEntry& each) { return is_draft_name(Path(each.path).filename().native()); });
  entries_.push_back(std::move(entry));
}

std::vector<const TrashEntry*> Trash::entries_of(const std::string& id) const {
  std::vector<const TrashEntry*> found;
  for (const TrashEntry& entry : entries_) {
    if (entry.about.id == id) found.push_back(&entry);
  }
  return found;
}

void Trash::put(const Parcel& parcel) const {
  require_removable(parcel);
  const std::string name = fmt::format("{}-{}", milliseconds_now(), platform::random_hex(4));
  bool holds_anything = false;
  try {
    write_manifest(Spot::make(folder_, name + '/' + kManifestName), parcel);
    for (const Item& item : parcel.items | std::views::reverse) {
      const std::optional<Spot> source = item.find_spot();
      if (!source || !source->status()) continue;
      const Spot target = Spot::make(folder_, name + "/files/" + item.stored_name());
      if (item.is_folder()) {
        target.make_folder();
        continue;
      }
      if (!move_file(*source, target)) throw name_taken(target.path());
      holds_anything = true;
      household_.progress.done += item.status.size;
    }
  } catch (const std::system_error&) {
    if (!holds_anything) remove_tree(folder_, name);
    throw;
  }
  remove_emptied_folders(parcel.items);
  for (const Record& record : parcel.records) parcel.site->estate().remove_record(record);
}

void Trash::erase(const TrashEntry& entry) const {
  const Spot manifest = Spot::make(entry.folder, kManifestName);
  manifest.remove();
  manifest.sync_folder();
  remove_tree(folder_, entry.folder.filename());
}

void Trash::erase_remnants() const {
  for (const std::string& name : remnants_) remove_tree(folder_, name);
}

}  // namespace wi::housekeeping
