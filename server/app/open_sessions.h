#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "base/fs/file.h"

namespace wi {

/// Tells every process that shares the state folder which sessions the plugin has seen an agent open. The
/// list holds until this object is destroyed or its process ends, even by a crash. It is safe to share
/// between threads.
class OpenSessionPublisher {
 public:
  /// Replaces the published list with `ids`. `page_port` is where the agent serves its web page. Throws
  /// std::system_error.
  void publish(const Path& state_folder, const std::set<std::string>& ids,
               std::optional<std::size_t> page_port = std::nullopt);

 private:
  std::mutex mutex_;
  Path folder_;
  FileHandle lock_;
};

/// The sessions that any live `OpenSessionPublisher` lists as open.
class OpenSessions {
 public:
  explicit OpenSessions(const Path& state_folder);
  bool contains(const std::string& id) const;
  /// True if a plugin is running, so that a session that is not listed can be taken to be closed.
  bool has_publisher() const { return has_publisher_; }
  std::optional<int> page_port() const { return page_port_; }

 private:
  std::optional<int> page_port_;
  bool has_publisher_ = false;
  std::set<std::string> id_hashes_;
};

}  // namespace wi
