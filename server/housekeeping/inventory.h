#pragma once

#include <list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/tree_walk.h"
#include "housekeeping/site.h"

namespace wi::housekeeping {

/// What is on disk for one agent, from one walk that follows no link.
struct Inventory {
  /// `site` must outlive it.
  explicit Inventory(const Site& site);

  std::span<const Item> owned_by(std::string_view id) const;
  /// The items of each session, and then of the next.
  std::vector<std::span<const Item>> by_owner() const;

  const Site* site;
  std::vector<Item> items;             ///< All but `Other`, by owner and then by path. Never a credential.
  std::vector<Item> closed;            ///< The folders that could not be listed.
  std::map<Category, Amount> amounts;  ///< A file with several names counts once.
  std::vector<Record> records;
  std::optional<Warning> why_no_records;  ///< Its message has no full stop.

 private:
  void walk();
};

std::vector<Inventory> take_inventories(const std::list<Site>& sites);
/// There must be one.
const Inventory& inventory_of(const Site& site, std::span<const Inventory> inventories);

Amount amount_of(std::span<const Item> items);

}  // namespace wi::housekeeping
