#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/allowed_paths.h"

namespace wi::files {

enum class LinkKind : std::uint8_t { None, Inside, Outside, Broken };

/// One entry of a listing. A link that stays inside the allowed paths has its target's kind and size, and any
/// other link reveals nothing about its target.
struct ListedEntry {
  std::string name;
  std::string path;
  bool is_folder = false;
  std::optional<std::uint64_t> size;
  LinkKind link = LinkKind::None;

  bool is_hidden() const { return name.starts_with('.'); }
};

struct ListingRequest {
  std::size_t offset = 0;
  std::size_t limit = 0;
  bool with_hidden = true;
};

struct Listing {
  std::string path;
  std::string name;
  std::vector<ListedEntry> entries;
  std::size_t offset = 0;
  std::size_t total = 0;

  bool is_truncated() const { return offset + entries.size() < total; }
};

/// Lists one page of a folder, with folders first and names in natural order. Throws `unreadable`, and what
/// `AllowedPaths::locate` throws.
Listing list_folder(const AllowedPaths& allowed_paths, std::string_view path, const ListingRequest& request);

/// Lists one page of the roots themselves.
Listing list_roots(const AllowedPaths& allowed_paths, const ListingRequest& request);

}  // namespace wi::files
