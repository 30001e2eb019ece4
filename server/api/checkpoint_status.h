#pragma once

#include <string>
#include <vector>

#include "api/checkpoints.h"

namespace wi::api {

struct CheckpointStatus {
  checkpoints::Contents contents;
  std::vector<std::string> archive_names;
  std::optional<std::int64_t> calls_since_save;  ///< Since the last full one. Empty with no session.
  std::vector<checkpoints::Reason> reasons;
};

CheckpointStatus checkpoint_status(Service& service, const Desk& desk);
Json checkpoint_status_json(const Desk& desk, const CheckpointStatus& status);

}  // namespace wi::api
