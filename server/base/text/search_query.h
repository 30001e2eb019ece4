#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace re2 {
class RE2;
}

namespace wi {

struct Snippet {
  std::string text;
  /// Each highlight is a start and an end in `text`, in UTF-16 units.
  std::vector<std::pair<std::size_t, std::size_t>> highlights;
};

/// A search for words, phrases and patterns that must all occur, in any letter case.
class SearchQuery {
 public:
  SearchQuery() = default;
  /// No character of `words` is special.
  explicit SearchQuery(std::string_view words) { add_words(words); }

  void add_words(std::string_view typed);
  /// Its words must follow one another, with any white space between them.
  void add_phrase(std::string_view typed);
  /// Throws std::invalid_argument with the reason if RE2 refuses the pattern, or it is too large to run
  /// quickly.
  void add_pattern(const std::string& pattern);

  bool is_empty() const { return words_.empty() && patterns_.empty(); }
  /// Returns the words, including those of the phrases, after `fold_case`.
  const std::vector<std::string>& words() const { return words_; }

  /// Returns how well `text` matches, from 1 up, or nothing if it lacks any part of the query.
  std::optional<double> score(std::string_view text) const;
  /// Returns the offset of the best match in `text`, or 0 if there is none.
  std::size_t best_match(std::string_view text) const;
  /// Returns about one line of `text` around its best match.
  Snippet snippet(std::string_view text) const;

 private:
  std::string plain_words_;
  std::vector<std::string> words_;
  /// Each phrase is a pattern too.
  std::vector<std::shared_ptr<const re2::RE2>> patterns_;
};

}  // namespace wi
