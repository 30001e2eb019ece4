#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "base/text/line_diff.h"

namespace wi {

struct TextLine {
  const std::string* text = nullptr;  ///< It lacks the line end. Equal texts from one pool have one address.
  bool has_cr = false;

  /// False for a line of only blanks and punctuation, which could be from anywhere.
  bool has_word() const;
  bool operator==(const TextLine&) const = default;
};

/// A text as its lines, so that it can be compared apart from its line ends and still be written back byte
/// for byte.
struct TextLines {
  std::vector<TextLine> lines;
  bool has_bom = false;
  bool has_final_newline = true;  ///< It is true for an empty text.

  std::size_t size() const { return lines.size(); }
  std::string bytes() const;
  /// Returns the text without a byte order mark, and with "\n" for each line end.
  std::string normalized() const;
  /// The keys ignore line ends.
  LineKeys keys() const;
  bool has_tab() const;
  TextLines slice(std::size_t start, std::size_t end) const;

  bool operator==(const TextLines&) const = default;
};

/// Holds each distinct line once, since the many versions of a file share most of theirs. It must outlive the
/// texts that it has parsed, and only texts from one pool may be compared.
class LinePool {
 public:
  TextLines parse(std::string_view text);

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_set<std::string, Hash, std::equal_to<>> lines_;
};

}  // namespace wi
