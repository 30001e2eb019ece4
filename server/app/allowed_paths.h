#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/fs/containment.h"

namespace wi {

/// A root is a folder whose files may be browsed. These are the folders that may become roots, the most
/// trusted first.
struct RootCandidates {
  std::vector<Path> configured;  ///< The user named these in the settings.
  std::vector<Path> registered;  ///< The user registered these with an agent.
  std::set<Path> incidental;     ///< A session or this program was merely started in these.
  Path user_home;
  std::vector<Path> agent_homes;
};

/// Decides which folders may be browsed. Threads may share it.
class RootPolicy {
 public:
  /// Returns the candidates that qualify as roots, each once, sorted by path. Missing folders are left out.
  std::vector<RootFolder> admit(const RootCandidates& candidates);

 private:
  std::optional<Path> pinned_canonical_path(const Path& as_given);

  std::mutex mutex_;
  std::map<Path, Path> canonical_;
};

/// Holds all that one request may reach, which is everything beneath the roots except credential files.
class AllowedPaths {
 public:
  AllowedPaths(std::vector<RootFolder> roots, const std::vector<Path>& credential_files);

  const std::vector<RootFolder>& roots() const { return roots_; }

  /// Resolves a path that a caller gave. Throws `missing-path`, `not-absolute`, `forbidden` or `unreadable`.
  ResolvedPath locate(std::string_view path) const;
  /// Resolves an absolute path and returns the failure if there is one. A credential file counts as outside
  /// the roots.
  std::variant<ResolvedPath, ResolveFailure> resolve(std::string_view path) const;

  /// Returns the names of the credential files in `folder`.
  std::vector<std::string> credentials_in(const Folder& folder) const;

 private:
  struct Credential {
    std::string name;
    FileId id;
  };

  std::vector<RootFolder> roots_;
  std::vector<Credential> credentials_;
};

}  // namespace wi
