#pragma once

#include <string_view>

#include "base/file.h"

namespace wi::workbuddy {

constexpr const char* kOldStore = "codebuddy-sessions.vscdb";
constexpr const char* kNewStore = "workbuddy.db";
/// In `Folders::app`. It has a folder of artifacts for each session of the old store.
constexpr std::string_view kBrainFolder = "User/globalStorage/tencent-cloud.coding-copilot/brain";

/// One machine can hold both generations of WorkBuddy's storage.
struct Folders {
  Path home;      ///< From release 5 on.
  Path projects;  ///< Its transcripts.
  Path app;       ///< Before that.

  Path old_store() const { return app / kOldStore; }
  Path new_store() const { return home / kNewStore; }
};

}  // namespace wi::workbuddy
