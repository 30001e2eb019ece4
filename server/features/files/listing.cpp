#include "features/files/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/text/text.h"

namespace wi::files {
namespace {

/// Stands for a folder's entry while the entries are sorted. It is small, so that it is cheap to move.
struct SortItem {
  const FolderEntry* entry;
  bool is_folder;
};

bool comes_before(const SortItem& left, const SortItem& right) {
  if (left.is_folder != right.is_folder) return left.is_folder;
  return natural_less(left.entry->name, right.entry->name);
}

/// Sorts only the requested page. The first page takes about one comparison for each entry.
std::span<SortItem> sorted_page(std::vector<SortItem>& all, const ListingRequest& request) {
  const std::span<SortItem> rest = std::span(all).subspan(std::min(request.offset, all.size()));
  const std::span<SortItem> page = rest.first(std::min(request.limit, rest.size()));
  if (rest.size() < all.size()) std::ranges::nth_element(all, all.end() - std::ssize(rest), comes_before);
  std::ranges::partial_sort(rest, page.end(), comes_before);
  return page;
}

std::string join_path(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
}

/// Keeps the caller's spelling, links included, so that the paths in a listing extend the one that was asked
/// for. A path with ".." in it is given in its resolved form.
std::string display_path(std::string_view asked, const ResolvedPath& resolved) {
  const std::string as_given = normalized_spelling(asked);
  std::string path(root_of(as_given));
  for (const std::string_view name : split(std::string_view(as_given).substr(path.size()), '/')) {
    if (name == "..") return resolved.path;
    if (name != ".") path = join_path(path, name);
  }
  return path;
}

ListedEntry describe_entry(const AllowedPaths& allowed_paths, const Folder& folder,
                           const std::string& folder_path, const FolderEntry& entry) {
  ListedEntry listed{entry.name, join_path(folder_path, entry.name), entry.kind == FileKind::Folder};
  std::optional<FileStatus> status;
  if (entry.kind == FileKind::Regular) {
    status = folder.status_of(entry.name);
  } else if (entry.kind == FileKind::Link) {
    const std::variant<ResolvedPath, ResolveFailure> target = allowed_paths.resolve(listed.path);
    if (const auto* resolved = std::get_if<ResolvedPath>(&target)) {
      status = resolved->status;
      listed.link = LinkKind::Inside;
      listed.is_folder = status->kind == FileKind::Folder;
    } else {
      listed.link =
          std::get<ResolveFailure>(target) == ResolveFailure::Outside ? LinkKind::Outside : LinkKind::Broken;
    }
  }
  if (status && status->kind == FileKind::Regular) listed.size = status->size;
  return listed;
}

}  // namespace

Listing list_folder(const AllowedPaths& allowed_paths, std::string_view path, const ListingRequest& request) {
  const ResolvedPath resolved = allowed_paths.locate(path);
  const auto entries = resolved.status.kind == FileKind::Folder ? resolved.folder.entries() : std::nullopt;
  if (!entries) {
    throw Error(ErrorKind::NotFound, "unreadable",
                fmt::format("{} is not a folder that can be listed.", path));
  }

  Listing listing{.path = display_path(path, resolved)};
  listing.name = Path(listing.path).filename();
  const std::vector<std::string> credentials = allowed_paths.credentials_in(resolved.folder);
  std::vector<SortItem> items;
  items.reserve(entries->size());
  for (const FolderEntry& entry : *entries) {
    if (!request.with_hidden && entry.name.starts_with('.')) continue;
    if (std::ranges::find(credentials, entry.name) != credentials.end()) continue;
    const bool is_folder = entry.kind == FileKind::Link
                               ? describe_entry(allowed_paths, resolved.folder, listing.path, entry).is_folder
                               : entry.kind == FileKind::Folder;
    items.push_back({&entry, is_folder});
  }

  listing.total = items.size();
  listing.offset = request.offset;
  for (const SortItem& item : sorted_page(items, request)) {
    listing.entries.push_back(describe_entry(allowed_paths, resolved.folder, listing.path, *item.entry));
  }
  return listing;
}

Listing list_roots(const AllowedPaths& allowed_paths, const ListingRequest& request) {
  Listing listing{.offset = request.offset};
  for (const auto& [as_given, canonical] : allowed_paths.roots()) {
    if (!Folder::open_without_links(canonical)) continue;
    const bool is_on_page = listing.total >= request.offset && listing.entries.size() < request.limit;
    ++listing.total;
    if (is_on_page)
      listing.entries.push_back({as_given.has_filename() ? as_given.filename() : as_given, as_given, true});
  }
  return listing;
}

}  // namespace wi::files
