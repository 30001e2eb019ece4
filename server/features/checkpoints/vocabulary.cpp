#include "features/checkpoints/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/code_point.h"
#include "base/text/text.h"

namespace wi::checkpoints {
namespace {

/// Keeps only the letters and digits, with ASCII in lower case.
std::string normalized(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    if (const CodePoint point = take_code_point(text); is_letter_or_digit(point)) kept += point.utf8;
  }
  return ascii_lowercase(kept);
}

}  // namespace

std::optional<Language> Term::language_of(std::string_view text) const {
  const std::string word = normalized(text);
  if (word == normalized(chinese)) return Language::Chinese;
  return word == normalized(english) ? std::optional(Language::English) : std::nullopt;
}

std::string Term::label_for(std::string_view value, Language language) const {
  return std::string(
      trim(fmt::format("**{}**{}{}", in(language), language == Language::Chinese ? "：" : ": ", value)));
}

const Term* term_named(std::string_view text, std::span<const Term> terms) {
  const auto found = std::ranges::find_if(terms, [&](const Term& each) { return each.matches(text); });
  return found == terms.end() ? nullptr : &*found;
}

}  // namespace wi::checkpoints
