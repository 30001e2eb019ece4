#pragma once

#include <string>
#include <vector>

#include "features/checkpoints/operations.h"

namespace wi::checkpoints {

struct CheckpointStatus {
  Contents contents;
  std::vector<std::string> archive_names;
  /// It counts from the last full save, and is unset if there is no session.
  std::optional<std::int64_t> calls_since_save;
  std::vector<SaveReason> reasons;
};

CheckpointStatus checkpoint_status(Service& service, const CheckpointTarget& target);
Json checkpoint_status_json(const CheckpointTarget& target, const CheckpointStatus& status);

}  // namespace wi::checkpoints
