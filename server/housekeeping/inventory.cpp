#include "housekeeping/inventory.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <tuple>
#include <utility>

#include "base/new_file.h"

namespace wi::housekeeping {
namespace {

std::set<FileId> credentials_of(const Agent& agent) {
  std::set<FileId> ids;
  for (const Path& file : agent.credential_files()) {
    if (const std::optional<FileStatus> status = status_of(file)) ids.insert(status->id);
  }
  return ids;
}

std::set<std::string> roots_within(const Root& outer, const Site& site) {
  std::set<std::string> paths;
  for (const Root& root : site.roots()) paths.insert(root.path.lexically_relative(outer.path));
  return paths;
}

}  // namespace

Inventory::Inventory(const Site& of_site) : site(&of_site) {
  walk();
  try {
    records = site->estate().records();
  } catch (const Error& error) {
    std::string reason = error.what();
    why_no_records = {error.code(), reason.erase(reason.find_last_not_of('.') + 1)};
  }
}

void Inventory::walk() {
  const std::set<FileId> credentials = credentials_of(*site->agent());
  std::set<FileId> counted;
  std::mutex mutex;
  for (const Root& root : site->roots()) {
    const std::set<std::string> inner_roots = roots_within(root, *site);
    const auto visit = [&](const TreeEntry& entry, std::span<const FolderEntry> siblings) {
      if (inner_roots.contains(entry.path)) return false;
      const std::string_view name = std::string_view(entry.path).substr(entry.path.rfind('/') + 1);
      Item item = site->describe(root, entry.path, entry.status);
      if (item.is_log() && site->estate().is_superseded(name, siblings)) item.category = Category::Stale;
      if (is_draft_name(name) && !item.is_folder())
        item = {&root, entry.path, entry.status, Category::Cache, Mark::BeingWritten, item.owner};
      if (credentials.contains(entry.status.id)) item.category = Category::Other;

      const std::scoped_lock lock(mutex);
      if (!entry.status.has_other_names || counted.insert(entry.status.id).second)
        amounts[item.category] += Amount::of(entry.status);
      if (item.category != Category::Other) items.push_back(std::move(item));
      return true;
    };
    const auto note_closed = [&](const std::string& path) {
      const std::scoped_lock lock(mutex);
      closed.push_back(site->describe(root, path, {.kind = FileKind::Folder}));
    };
    walk_tree(root.path, {visit, note_closed});
  }
  std::ranges::sort(items, {}, [](const Item& item) { return std::tie(item.owner, item.root, item.path); });
}

std::span<const Item> Inventory::owned_by(std::string_view id) const {
  return std::ranges::equal_range(items, id, {},
                                  [](const Item& item) { return std::string_view(item.owner); });
}

std::vector<std::span<const Item>> Inventory::by_owner() const {
  std::vector<std::span<const Item>> groups;
  for (std::size_t next = owned_by("").size(); next < items.size(); next += groups.back().size()) {
    groups.push_back(owned_by(items[next].owner));
  }
  return groups;
}

std::vector<Inventory> take_inventories(const std::list<Site>& sites) {
  std::vector<Inventory> inventories;
  inventories.reserve(sites.size());
  for (const Site& site : sites) inventories.emplace_back(site);
  return inventories;
}

const Inventory& inventory_of(const Site& site, std::span<const Inventory> inventories) {
  return *std::ranges::find(inventories, &site, &Inventory::site);
}

Amount amount_of(std::span<const Item> items) {
  Amount amount;
  for (const Item& item : items) amount += Amount::of(item.status);
  return amount;
}

}  // namespace wi::housekeeping
