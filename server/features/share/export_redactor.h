#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text/line_diff.h"
#include "base/text/redaction.h"

namespace wi::share {

constexpr std::string_view kHomeFolderKind = "home-folder";
constexpr std::string_view kPrivateKeyKind = "private-key";

/// One occurrence of a value that was hidden.
struct HiddenValue {
  std::string_view kind;
  std::string value;
  /// These are the redacted texts on either side of it, within its line.
  std::string before;
  std::string after;
};

/// Hides secrets and home folders' names in the texts of one session, and lists what it hid. It must learn
/// every text, and then be told `finish_learning`, before it redacts any.
class ExportRedactor {
 public:
  explicit ExportRedactor(Redactor redactor) : redactor_(std::move(redactor)) {}

  void learn(std::string_view text);
  void learn_arguments(std::string_view arguments);
  void learn(const DiffHunk& hunk);
  /// Remembers the lines of the private keys in `text`, since a diff can show a key's middle alone.
  void learn_key_lines(std::string_view text);
  /// Has the name of a home folder hidden outside paths too, unless it is an ordinary word.
  void learn_home_name(std::string_view name);
  void finish_learning();

  void redact(std::string& text);
  /// Redacts a tool call's arguments. If they are JSON, they stay JSON.
  void redact_arguments(std::string& arguments);
  /// Keeps every line of the hunk, so that its numbers stay right.
  void redact(DiffHunk& hunk);
  /// Redacts a text that was put on one line and cut short, where a secret may no longer look like one. What
  /// was hidden in the whole text must be in `hidden()`, from the index `first_hidden` on.
  void redact_excerpt(std::string& text, std::size_t first_hidden) const;

  const std::vector<HiddenValue>& hidden() const { return hidden_; }

 private:
  std::vector<Secret> find(std::string_view text) const;
  std::string hide(std::string_view text, const std::vector<Secret>& secrets);

  Redactor redactor_;
  std::map<std::string, std::size_t, std::less<>> home_name_counts_;
  std::vector<HiddenValue> hidden_;
};

}  // namespace wi::share
