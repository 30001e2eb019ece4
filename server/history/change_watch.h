#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "history/catalog.h"

namespace wi {

/// Tells whether any session has changed, cheaply enough to ask every second with 10,000 of them. It looks at
/// the most recent logs each time, and at a share of the others in turn. For one thread at a time.
class ChangeWatch {
 public:
  /// True the first time. `census` is the current one.
  bool has_changed(const std::shared_ptr<const Census>& census, const Agents& agents);

 private:
  struct Watched {
    const CatalogEntry* entry;
    std::int64_t digest;
  };

  static std::int64_t digest_of(const CatalogEntry& entry);

  std::shared_ptr<const Census> census_;
  std::vector<Watched> logs_;  // those that changed last come first
  std::size_t next_old_ = 0;
  std::set<std::string> running_;
};

}  // namespace wi
