#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/beneath.h"

namespace wi {

/// All that one request may reach: what lies beneath the roots, except credentials.
class Territory {
 public:
  Territory(std::vector<Boundary> roots, const std::vector<Path>& credential_files);

  const std::vector<Boundary>& roots() const { return roots_; }

  /// For a path that a caller gave. Throws `missing-path`, `not-absolute`, `forbidden` or `unreadable`.
  Found locate(std::string_view path) const;
  /// For an absolute path. A credential counts as outside.
  std::variant<Found, NotFound> resolve(std::string_view path) const;

  /// The names of the credential files in `folder`.
  std::vector<std::string> credentials_in(const Folder& folder) const;

 private:
  struct Credential {
    std::string name;
    FileId id;
  };

  std::vector<Boundary> roots_;
  std::vector<Credential> credentials_;
};

}  // namespace wi
