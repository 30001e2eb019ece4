#include "base/text/search_query.h"

#include <algorithm>
#include <cmath>

#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::size_t kBytesBefore = 70;
constexpr std::size_t kSnippetBytes = 260;
constexpr int kMaxOccurrences = 8;

int count_occurrences(std::string_view word, std::string_view text) {
  int count = 0;
  for (std::size_t at = find_fast(text, word); at != std::string_view::npos && count < kMaxOccurrences;
       at = find_fast(text, word)) {
    text.remove_prefix(at + word.size());
    ++count;
  }
  return count;
}

}  // namespace

SearchQuery::SearchQuery(std::string_view typed) : phrase_(fold_case(on_one_line(typed))) {
  for (const std::string_view word : split(phrase_, ' ')) words_.emplace_back(word);
}

std::optional<double> SearchQuery::score(std::string_view text) const {
  const std::string folded = fold_case(text);
  double repeats = 0;
  for (const std::string& word : words_) {
    const int count = count_occurrences(word, folded);
    if (count == 0) return std::nullopt;
    repeats += std::log(count);
  }
  // A short text that has the words is more likely to be about them.
  const double brevity = 1 / std::log(10 + (static_cast<double>(text.size()) / 40));
  const bool has_phrase = find_fast(folded, phrase_) != std::string_view::npos;
  return 1 + (has_phrase ? 1 : 0) + brevity + (repeats / static_cast<double>(4 * words_.size()));
}

Snippet SearchQuery::snippet(std::string_view text) const {
  const std::string folded = fold_case(text);
  std::size_t match = find_fast(folded, phrase_);
  for (auto word = words_.begin(); match == std::string_view::npos && word != words_.end(); ++word)
    match = find_fast(folded, *word);
  const std::size_t start =
      match == std::string_view::npos ? 0 : first_bytes(text, match - std::min(match, kBytesBefore)).size();
  const std::string_view part = first_bytes(text.substr(start), kSnippetBytes);
  Snippet snippet{(start > 0 ? "…" : "") + on_one_line(part) +
                  (start + part.size() < text.size() ? "…" : "")};

  const std::string shown = fold_case(snippet.text);
  std::vector<bool> is_marked(shown.size() + 1);
  for (const std::string& word : words_) {
    for (std::size_t at = shown.find(word); at != std::string::npos; at = shown.find(word, at + 1)) {
      std::fill_n(is_marked.begin() + static_cast<std::ptrdiff_t>(at), word.size(), true);
    }
  }
  const auto units_before = [&](std::size_t byte) {
    return utf16_length(std::string_view(shown).substr(0, byte));
  };
  for (std::size_t byte = 0; byte < shown.size(); ++byte) {
    if (!is_marked[byte]) continue;
    if (byte == 0 || !is_marked[byte - 1]) snippet.highlights.emplace_back(units_before(byte), 0);
    if (!is_marked[byte + 1]) snippet.highlights.back().second = units_before(byte + 1);
  }
  return snippet;
}

}  // namespace wi
