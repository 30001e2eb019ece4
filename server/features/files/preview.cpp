#include "features/files/preview.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "base/error.h"
#include "base/limits.h"
#include "base/text/text.h"

namespace wi::files {
namespace {

constexpr auto kSecretFiles = std::to_array<std::string_view>({
    ".env",
    ".env.*",
    "*.env",
    ".envrc",
    "!.env.example",
    "!.env.sample",
    "!.env.template",
    "*.pem",
    "*.key",
    "*.p12",
    "*.pfx",
    "*.ppk",
    "*.jks",
    "*.keystore",
    "*.kdbx",
    "*.tfvars",
    "*.tfstate",
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    ".netrc",
    ".npmrc",
    ".pypirc",
    ".pgpass",
    ".htpasswd",
    ".git-credentials",
    "credentials",
    "*credentials.json",
    "*credentials.y*ml",
    "secrets.json",
    "secrets.toml",
    "secrets.y*ml",
    ".ssh/",
    ".gnupg/",
    ".git/config",
    ".kube/config",
    ".docker/config.json",
});

/// Matches `pattern` against the file's name or, if it has a slash, against the end of its path.
bool matches_pattern(const Path& file, std::string_view pattern) {
  for (const std::string_view prefix : {"!", "./", "**/"}) {
    if (pattern.starts_with(prefix)) pattern.remove_prefix(prefix.size());
  }
  const std::string glob = ascii_lowercase(pattern);
  if (glob.find('/') == std::string::npos)
    return matches_glob(ascii_lowercase(file.filename().native()), glob);
  return matches_glob(ascii_lowercase(file.native()),
                      (glob.starts_with('/') ? "*" : "*/") + glob + (glob.ends_with('/') ? "*" : ""));
}

/// As in .gitignore, the last pattern that fits decides, and one that starts with "!" makes an exception.
std::optional<std::string_view> secret_pattern_of(const Path& file,
                                                  const std::vector<std::string>& user_patterns) {
  std::vector<std::string_view> patterns(kSecretFiles.begin(), kSecretFiles.end());
  patterns.insert(patterns.end(), user_patterns.begin(), user_patterns.end());
  const auto last = std::ranges::find_if(patterns | std::views::reverse,
                                         [&](auto each) { return matches_pattern(file, each); });
  return last == patterns.rend() || last->starts_with('!') ? std::nullopt : std::optional(*last);
}

void refuse_if_secret(const Path& file, const std::vector<std::string>& user_patterns) {
  const std::optional<std::string_view> pattern = secret_pattern_of(file, user_patterns);
  if (!pattern) return;
  throw Error(
      ErrorKind::Forbidden, "secret-file",
      fmt::format(R"({} fits the pattern "{}". To allow it, add "!{}" to "secretFiles" in the config file.)",
                  file.string(), *pattern, file.filename().string()));
}

/// Recognises PEM, OpenSSH and PGP keys, whatever the file is called. Source code that only names the marker
/// has a quote after it, not a line end.
bool holds_private_key(std::string_view text) {
  for (const std::string_view marker : {"PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"}) {
    for (const std::string_view line_end : {"\n", "\r", "\\n"}) {
      if (text.find(fmt::format("{}{}", marker, line_end)) != std::string_view::npos) return true;
    }
  }
  return false;
}

}  // namespace

bool is_secret(const Path& file, std::string_view text, const std::vector<std::string>& secret_files) {
  return secret_pattern_of(file, secret_files) || holds_private_key(text);
}

Preview preview_file(const AllowedPaths& allowed_paths, std::string_view path,
                     const std::vector<std::string>& secret_files) {
  const ResolvedPath resolved = allowed_paths.locate(path);
  // Both paths are checked, since either a link or its target may be the only one with a secret's name.
  refuse_if_secret(Path(path).lexically_normal(), secret_files);
  refuse_if_secret(resolved.path, secret_files);

  std::optional<std::string> bytes;
  if (resolved.status.kind == FileKind::Regular)
    bytes = resolved.folder.first_bytes(resolved.name, limits::kPreviewBytes + 1);
  if (!bytes) {
    throw Error(ErrorKind::NotFound, "unreadable",
                fmt::format("{} is not an ordinary file, or may not be read.", path));
  }
  std::string_view text = first_bytes(*bytes, limits::kPreviewBytes);
  if (text.find('\0') != std::string_view::npos || !is_valid_utf8(text)) {
    throw Error(ErrorKind::WrongMediaType, "binary-file",
                fmt::format("{} is binary, or text that is not in UTF-8.", path));
  }
  if (holds_private_key(text)) {
    throw Error(ErrorKind::Forbidden, "secret-file",
                fmt::format("{} is not shown, as it holds a private key.", path));
  }

  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return {std::string(text), resolved.status.size, bytes->size() > limits::kPreviewBytes};
}

}  // namespace wi::files
