#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/service.h"
#include "features/mcp/protocol.h"

namespace wi::mcp {

/// Says what the user lets the agent see besides its own project. A tool's arguments cannot widen it.
struct Grant {
  std::vector<Path> projects;
  bool has_all_projects = false;
};

/// Knows which session has called a tool, and which sessions it may see.
class Caller {
 public:
  /// The caller's project is the one that this process was started in. For an agent whose sessions share this
  /// process, it is that of the session which is making the call.
  Caller(Service& service, const Grant& grant, const ToolCall& call);

  /// This is the folder that the caller works in, and where its relative paths start.
  const Path& folder() const { return folder_; }
  /// Returns words such as "in /work/shop".
  std::string scope_text() const;
  bool may_see(const SessionMetadata& session) const;
  bool may_see(const Path& file) const;

  /// Returns the sessions that the caller may see, in no order.
  std::vector<const IndexedLog*> sessions() const;
  /// Returns the id that `typed` starts or ends, or the caller's own if nothing is typed. A session that the
  /// caller may not see is not found.
  std::string session_id(const std::optional<std::string>& typed) const;
  /// True if nothing identifies the caller's own session, so that the project's latest is taken for it.
  bool is_own_session_guessed() const { return own_ == nullptr; }

 private:
  void add_project(const Path& folder);
  /// Returns the sessions whose logs show that they are making this very call.
  std::vector<const IndexedLog*> find_calling(History& history, const ToolCall& call,
                                              const Agent* only_of) const;

  std::vector<IndexedLog> logs_;
  const IndexedLog* own_ = nullptr;
  Path folder_;
  std::vector<Path> projects_;
  /// A home folder holds every project, so only the sessions that began right there belong to it.
  std::vector<Path> exact_folders_;
  bool sees_all_ = false;
};

}  // namespace wi::mcp
