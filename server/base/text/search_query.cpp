#include "base/text/search_query.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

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

/// Returns the first match from `start` on.
std::optional<std::string_view> find_pattern(const RE2& pattern, std::string_view text,
                                             std::size_t start = 0) {
  re2::StringPiece found;
  if (!pattern.Match(text, start, text.size(), RE2::UNANCHORED, &found, 1)) return std::nullopt;
  return std::string_view(found.data(), found.size());
}

}  // namespace

void SearchQuery::add_words(std::string_view typed) {
  const std::string folded = fold_case(on_one_line(typed));
  plain_words_ = on_one_line(plain_words_ + ' ' + folded);
  for (const std::string_view word : split(folded, ' ')) words_.emplace_back(word);
}

void SearchQuery::add_phrase(std::string_view typed) {
  std::string pattern;
  for (const std::string line = on_one_line(typed); const std::string_view word : split(line, ' ')) {
    words_.push_back(fold_case(word));
    pattern += (pattern.empty() ? "" : R"([\s\p{Zs}]+)") + RE2::QuoteMeta(word);
  }
  if (!pattern.empty()) add_pattern(pattern);
}

void SearchQuery::add_pattern(const std::string& pattern) {
  // The time for each byte of text grows with the size of the compiled pattern.
  constexpr int kMaxProgramSize = 6000;
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(false);
  if (const RE2 as_typed(pattern, options); !as_typed.ok()) throw std::invalid_argument(as_typed.error());
  auto compiled = std::make_shared<const RE2>("(?m)" + pattern, options);
  if (!compiled->ok() || compiled->ProgramSize() > kMaxProgramSize)
    throw std::invalid_argument("it repeats too much");
  patterns_.push_back(std::move(compiled));
}

std::optional<double> SearchQuery::score(std::string_view text) const {
  if (is_empty()) return 1;
  const std::string folded = words_.empty() ? "" : fold_case(text);
  double repeats = 0;
  for (const std::string& word : words_) {
    const int count = count_occurrences(word, folded);
    if (count == 0) return std::nullopt;
    repeats += std::log(count) / static_cast<double>(4 * words_.size());
  }
  if (!std::ranges::all_of(patterns_, [&](const auto& pattern) { return RE2::PartialMatch(text, *pattern); }))
    return std::nullopt;
  // A short text that has the words is more likely to be about them.
  const double brevity = 1 / std::log(10 + (static_cast<double>(text.size()) / 40));
  const bool has_words_in_a_row =
      plain_words_.empty() || find_fast(folded, plain_words_) != std::string_view::npos;
  return 1 + (has_words_in_a_row ? 1 : 0) + brevity + repeats;
}

std::size_t SearchQuery::best_match(std::string_view text) const {
  for (const auto& pattern : patterns_) {
    if (const std::optional<std::string_view> found = find_pattern(*pattern, text))
      return static_cast<std::size_t>(found->data() - text.data());
  }
  if (words_.empty()) return 0;
  const std::string folded = fold_case(text);
  std::size_t match = plain_words_.empty() ? std::string_view::npos : find_fast(folded, plain_words_);
  for (auto word = words_.begin(); match == std::string_view::npos && word != words_.end(); ++word)
    match = find_fast(folded, *word);
  return match == std::string_view::npos ? 0 : match;
}

Snippet SearchQuery::snippet(std::string_view text) const {
  const std::size_t match = best_match(text);
  const std::size_t start = first_bytes(text, match - std::min(match, kBytesBefore)).size();
  const std::string_view part = first_bytes(text.substr(start), kSnippetBytes);
  Snippet snippet{(start > 0 ? "…" : "") + on_one_line(part) +
                  (start + part.size() < text.size() ? "…" : "")};

  const std::string shown = fold_case(snippet.text);
  std::vector<bool> is_marked(shown.size() + 1);
  const auto mark = [&](std::size_t at, std::size_t length) {
    std::fill_n(is_marked.begin() + static_cast<std::ptrdiff_t>(at), length, true);
  };
  for (const std::string_view word : split(plain_words_, ' ')) {
    for (std::size_t at = shown.find(word); at != std::string::npos; at = shown.find(word, at + 1))
      mark(at, word.size());
  }
  for (const auto& pattern : patterns_) {
    // The snippet's white space has changed, so it is the matched text that is marked, and not the pattern.
    for (std::size_t from = start; from < start + part.size();) {
      const std::optional<std::string_view> found =
          find_pattern(*pattern, text.substr(0, start + part.size()), from);
      if (!found) break;
      const auto offset = static_cast<std::size_t>(found->data() - text.data());
      const std::string matched = fold_case(on_one_line(*found));
      const std::size_t at = shown.find(matched, on_one_line(text.substr(start, offset - start)).size());
      if (at != std::string::npos) mark(at, matched.size());
      from = offset + std::max<std::size_t>(1, found->size());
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
