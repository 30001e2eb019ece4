#include "workspace/preview.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/glob.h"
#include "base/limits.h"
#include "base/text.h"

namespace wi {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// As in .gitignore, the last pattern that fits decides, and one that starts with "!" makes an exception.
void refuse_if_secret(const Path& file, const std::vector<std::string>& patterns) {
  const std::string path = ascii_lowercase(file.native());
  const std::string name = ascii_lowercase(file.filename().native());
  const auto last = std::find_if(patterns.rbegin(), patterns.rend(), [&](std::string_view typed) {
    const std::string pattern = ascii_lowercase(typed.substr(typed.starts_with('!') ? 1 : 0));
    if (pattern.find('/') == std::string::npos) return fits_glob(name, pattern);
    const std::string tail = pattern.starts_with("**/") ? pattern.substr(3) : pattern;
    return fits_glob(path, (tail.starts_with('/') ? "*" : "*/") + tail + (tail.ends_with('/') ? "*" : ""));
  });
  if (last == patterns.rend() || last->starts_with('!')) return;
  throw Error(
      Fault::Forbidden, "secret-file",
      fmt::format(R"({} is not shown, as it fits "{}" in the "secretFiles" setting.)", file.string(), *last));
}

/// PEM, OpenSSH and PGP keys, whatever the file is called. Source code that only names the marker has a
/// quote after it, not a line end.
bool holds_private_key(std::string_view text) {
  for (const std::string_view marker : {"PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"}) {
    for (const std::string_view line_end : {"\n", "\r", "\\n"}) {
      if (text.find(fmt::format("{}{}", marker, line_end)) != std::string_view::npos) return true;
    }
  }
  return false;
}

}  // namespace

Preview preview_file(const Territory& territory, std::string_view path,
                     const std::vector<std::string>& secret_files) {
  const Found found = territory.locate(path);
  // A link can give a secret a harmless name, or be the only one with a telling name.
  refuse_if_secret(Path(path).lexically_normal(), secret_files);
  refuse_if_secret(found.path, secret_files);

  std::optional<std::string> bytes;
  if (found.status.kind == FileKind::Regular)
    bytes = found.folder.first_bytes(found.name, limits::kPreviewBytes + 1);
  if (!bytes) {
    throw Error(Fault::NotFound, "unreadable",
                fmt::format("{} is not an ordinary file, or may not be read.", path));
  }
  std::string_view text = first_bytes(*bytes, limits::kPreviewBytes);
  if (text.find('\0') != std::string_view::npos || !is_valid_utf8(text)) {
    throw Error(Fault::WrongMediaType, "binary-file",
                fmt::format("{} is binary, or text that is not in UTF-8.", path));
  }
  if (holds_private_key(text)) {
    throw Error(Fault::Forbidden, "secret-file",
                fmt::format("{} is not shown, as it holds a private key.", path));
  }

  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return {std::string(text), found.status.size, bytes->size() > limits::kPreviewBytes};
}

}  // namespace wi
