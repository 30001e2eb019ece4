#include "base/windows/utf8_path.h"

#include <algorithm>
#include <span>
#include <vector>

#include "base/text/text.h"
#include "base/windows/wide.h"

namespace wi {

Utf8Path::Utf8Path(std::string_view text) : text_(normalized_spelling(text)) {}

Utf8Path::Utf8Path(const std::filesystem::path& path) : Utf8Path(windows::to_utf8(path.native())) {}

Utf8Path::operator std::filesystem::path() const {
  return windows::with_backslashes(text_);
}

bool Utf8Path::is_absolute() const {
  const std::string_view root = root_of(text_);
  if (!root.starts_with('/')) return !root.empty();
  const std::vector<std::string_view> names = split(root, '/');
  return names.size() == 2 && names.front() != "." && names.front() != "?";
}

bool Utf8Path::has_root_directory() const {
  return !root_of(text_).empty();
}

std::string_view Utf8Path::relative_text() const {
  const std::size_t start = text_.find_first_not_of('/', root_of(text_).size());
  return std::string_view(text_).substr(std::min(start, text_.size()));
}

std::string_view Utf8Path::filename_text() const {
  const std::string_view relative = relative_text();
  return relative.substr(relative.rfind('/') + 1);
}

std::string_view Utf8Path::extension_text() const {
  const std::string_view name = filename_text();
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 || name == ".." ? "" : name.substr(dot);
}

Utf8Path Utf8Path::parent_path() const {
  std::string_view parent = text_;
  parent.remove_suffix(filename_text().size());
  return parent.substr(0, std::max(parent.find_last_not_of('/') + 1, root_of(text_).size()));
}

Utf8Path Utf8Path::stem() const {
  const std::string_view name = filename_text();
  return name.substr(0, name.size() - extension_text().size());
}

Utf8Path& Utf8Path::replace_extension(std::string_view extension) {
  text_.erase(text_.size() - extension_text().size()).append(extension);
  return *this;
}

Utf8Path Utf8Path::lexically_normal() const {
  if (empty()) return {};
  Utf8Path normal = root_of(text_);
  for (const std::string_view name : split(relative_text(), '/')) {
    if (name == ".." && normal.has_filename() && normal.filename_text() != "..") {
      normal = normal.parent_path();
    } else if (name != "." && (name != ".." || !has_root_directory())) {
      normal /= name;
    }
  }
  return normal.empty() ? "." : normal;
}

Utf8Path Utf8Path::lexically_relative(const Utf8Path& base) const {
  if (!is_same_name(root_of(text_), root_of(base.text_))) return {};
  const std::vector<std::string_view> ours = split(relative_text(), '/');
  const std::vector<std::string_view> theirs = split(base.relative_text(), '/');
  const auto [our_rest, their_rest] = std::ranges::mismatch(ours, theirs, is_same_name);

  Utf8Path relative;
  for (auto left = their_rest; left != theirs.end(); ++left) relative /= "..";
  for (const std::string_view name : std::span(our_rest, ours.end())) relative /= name;
  return relative.empty() ? "." : relative;
}

Utf8Path& Utf8Path::operator/=(const Utf8Path& more) {
  if (root_of(more.text_) == "/" && is_absolute()) {
    // The result stays on the same drive.
    text_ = (Utf8Path(root_of(text_)) / more.relative_text()).text_;
  } else if (more.has_root_directory()) {
    text_ = more.text_;
  } else {
    text_.append(empty() || text_.ends_with('/') ? "" : "/").append(more.text_);
  }
  return *this;
}

}  // namespace wi
