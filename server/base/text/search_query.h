#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wi {

struct Snippet {
  std::string text;
  /// Each highlight is a start and an end in `text`, in UTF-16 units.
  std::vector<std::pair<std::size_t, std::size_t>> highlights;
};

/// A search for words that must all occur, in any letter case. No character is special.
class SearchQuery {
 public:
  explicit SearchQuery(std::string_view typed);

  /// Returns the words after `fold_case`.
  const std::vector<std::string>& words() const { return words_; }

  /// Returns how well `text` matches, from 1 up, or nothing if it lacks one of the words.
  std::optional<double> score(std::string_view text) const;
  /// Returns about one line of `text` around its best match.
  Snippet snippet(std::string_view text) const;

 private:
  std::string phrase_;
  std::vector<std::string> words_;
};

}  // namespace wi
