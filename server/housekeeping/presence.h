#pragma once

#include <mutex>
#include <set>
#include <string>

#include "base/file.h"

namespace wi::housekeeping {

/// Tells every process that shares the state folder which sessions our plugin has seen an agent open. The
/// word holds for as long as this lives, and ends with the process however that ends. Safe to share between
/// threads.
class Presence {
 public:
  /// `ids` takes the place of what was declared before. Throws std::system_error.
  void declare(const Path& state_folder, const std::set<std::string>& ids);

 private:
  std::mutex mutex_;
  Path folder_;
  Handle lock_;
};

/// What all that are alive have declared.
class OpenSessions {
 public:
  explicit OpenSessions(const Path& state_folder);
  bool contains(const std::string& id) const;

 private:
  std::set<std::string> marks_;
};

}  // namespace wi::housekeeping
