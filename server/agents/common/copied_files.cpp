#include "agents/common/copied_files.h"

#include <algorithm>

#include "base/fs/file.h"
#include "base/text/text.h"

namespace wi {

std::optional<std::string> original_of_copy(const std::string& folder, std::string_view name) {
  // Every program puts its mark before the last extension.
  const std::size_t extension = name.rfind('.');
  const std::size_t mark = std::min({name.find(' '), name.find(".sync-conflict-"), name.find("_conflict-")});
  if (extension == std::string_view::npos || mark == 0 || mark >= extension) return std::nullopt;

  std::string original = std::string(name.substr(0, mark)).append(name.substr(extension));
  const bool is_conflict = ascii_lowercase(name.substr(mark)).find("conflict") != std::string::npos;
  if (!is_conflict && !status_of(folder + '/' + original)) return std::nullopt;
  return original;
}

}  // namespace wi
