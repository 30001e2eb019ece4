#include "features/storage/filter.h"

#include <fmt/format.h>

namespace wi::storage {

StorageFilter::StorageFilter(const Parameters& parameters)
    : sessions_(parameters), days_(parameters), words_(parameters.note("q")) {}

bool StorageFilter::accepts_names(const SessionMetadata& metadata) const {
  return sessions_.accepts(metadata) &&
         (words_.is_empty() ||
          words_.score(fmt::format("{}\n{}\n{}", metadata.title, metadata.id, metadata.cwd)));
}

bool StorageFilter::accepts_last_activity(Time time) {
  return (!days_.since && !days_.until) || days_.accepts(days_.zone.day_of(time));
}

}  // namespace wi::storage
