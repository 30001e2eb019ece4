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
  std::vector<std::pair<std::size_t, std::size_t>> highlights;  ///< Starts and ends, in UTF-16 units.
};

/// What someone typed into a search: words that must all occur, in any letter case. No character is special.
class SearchQuery {
 public:
  explicit SearchQuery(std::string_view typed);

  /// As `fold_case` gives them.
  const std::vector<std::string>& words() const { return words_; }

  /// How well `text` fits, from 1 up. Empty if it lacks a word.
  std::optional<double> score(std::string_view text) const;
  /// A line's worth of `text` around its best match.
  Snippet snippet(std::string_view text) const;

 private:
  std::string phrase_;
  std::vector<std::string> words_;
};

}  // namespace wi
