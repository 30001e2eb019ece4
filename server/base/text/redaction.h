#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace wi {

constexpr std::string_view kRedactionMask = "[REDACTED]";

/// A stretch of a text that is to be hidden.
struct Secret {
  std::size_t start = 0;
  std::size_t length = 0;
  std::string_view kind;  ///< It is a literal such as "password", "key", or "custom" for a user's pattern.
};

/// Hides keys, tokens and passwords in a text that is to leave the program, in time linear in its length. It
/// judges by appearance, with the table in secret_rules.cpp and the user's own patterns.
///
/// A value that is recognised once is hidden wherever else it occurs. For a document of several texts, call
/// `learn` with each of them before redacting any. Redact a text before shortening it, since the start of a
/// key may not look like one.
class Redactor {
 public:
  Redactor() = default;
  /// Each pattern is a regular expression. If it has groups, only the first that matches is hidden.
  explicit Redactor(std::span<const std::string> user_patterns);

  /// Remembers the secrets in `text`, so that they are hidden in other texts too.
  void learn(std::string_view text);
  /// Has `value` hidden wherever it occurs. A short value is hidden only as a whole word.
  void add_known(std::string_view kind, std::string_view value);

  /// Returns what `redacted` hides, in order and without overlaps.
  std::vector<Secret> find(std::string_view text) const;
  std::string redacted(std::string_view text) const;

  /// Maps each value to its kind.
  using KnownValues = std::map<std::string, std::string_view, std::less<>>;

 private:
  std::vector<Secret> recognise(std::string_view text) const;

  std::vector<std::shared_ptr<const re2::RE2>> user_patterns_;
  KnownValues known_;
};

/// Returns why `pattern` cannot serve as a user's pattern, or nothing if it can.
std::optional<std::string> fault_in_secret_pattern(const std::string& pattern);

}  // namespace wi
