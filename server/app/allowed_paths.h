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

/// The folders that have a claim to be roots, by how much the claim is trusted.
struct RootClaims {
  std::vector<Path> configured;  ///< The user named them to us.
  std::vector<Path> registered;  ///< The user named them to an agent.
  std::set<Path> incidental;     ///< Something was merely started there.
  Path user_home;
  std::vector<Path> agent_homes;
};

/// Decides which folders may be browsed. Safe to share between threads.
class Roots {
 public:
  /// The claims that hold, each once, in the order of their paths. Missing folders are left out.
  std::vector<RootFolder> admit(const RootClaims& claims);

 private:
  std::optional<Path> pinned(const Path& as_given);

  std::mutex mutex_;
  std::map<Path, Path> canonical_;
};

/// All that one request may reach: what lies beneath the roots, except credentials.
class AllowedPaths {
 public:
  AllowedPaths(std::vector<RootFolder> roots, const std::vector<Path>& credential_files);

  const std::vector<RootFolder>& roots() const { return roots_; }

  /// For a path that a caller gave. Throws `missing-path`, `not-absolute`, `forbidden` or `unreadable`.
  ResolvedPath locate(std::string_view path) const;
  /// For an absolute path. A credential counts as outside.
  std::variant<ResolvedPath, ResolveFailure> resolve(std::string_view path) const;

  /// The names of the credential files in `folder`.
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
