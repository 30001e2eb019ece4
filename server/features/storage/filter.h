#pragma once

#include "app/parameters.h"
#include "base/text/search_query.h"

namespace wi::storage {

/// Filters stored sessions by the parameters of `SessionFilter` and `DayFilter`, and by `q`, whose words must
/// all be in a session's title, id or folder.
class StorageFilter {
 public:
  explicit StorageFilter(const Parameters& parameters);

  /// The trash is filtered by this alone, since it does not know when a session was last active.
  bool accepts_names(const SessionMetadata& metadata) const;
  bool accepts_last_activity(Time time);

 private:
  SessionFilter sessions_;
  DayFilter days_;
  SearchQuery words_;
};

}  // namespace wi::storage
