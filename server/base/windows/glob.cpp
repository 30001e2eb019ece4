#include <cstddef>
#include <string_view>

#include "base/text/text.h"

/// Windows has no `fnmatch`. This replacement compares bytes, as `fnmatch` does in the C locale, and lacks
/// only character classes such as "[:alpha:]".
namespace wi {
namespace {

struct GlobStep {
  bool matches;
  std::size_t length;  ///< This is how many bytes of the pattern the step used.
};

/// Removes one character from `pattern`, together with any backslash that escapes it.
unsigned char take_literal(std::string_view& pattern) {
  if (pattern.size() > 1 && pattern.front() == '\\') pattern.remove_prefix(1);
  const auto literal = static_cast<unsigned char>(pattern.front());
  pattern.remove_prefix(1);
  return literal;
}

/// `pattern` starts with "[", which is an ordinary character if nothing closes it.
GlobStep step_through_set(std::string_view pattern, unsigned char wanted) {
  std::string_view rest = pattern.substr(1);
  const bool is_negated = rest.starts_with('!') || rest.starts_with('^');
  if (is_negated) rest.remove_prefix(1);

  bool is_in_set = false;
  while (!rest.empty()) {
    const unsigned char low = take_literal(rest);
    const bool is_range = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
    if (is_range) rest.remove_prefix(1);
    const unsigned char high = is_range ? take_literal(rest) : low;
    is_in_set = is_in_set || (low <= wanted && wanted <= high);
    if (rest.starts_with(']')) return {is_in_set != is_negated, pattern.size() - rest.size() + 1};
  }
  return {wanted == '[', 1};
}

GlobStep step_through(std::string_view pattern, unsigned char wanted) {
  if (pattern.empty() || pattern == "\\") return {false, 0};
  if (pattern.front() == '?') return {true, 1};
  if (pattern.front() == '[') return step_through_set(pattern, wanted);
  std::string_view rest = pattern;
  const bool matches = take_literal(rest) == wanted;
  return {matches, pattern.size() - rest.size()};
}

}  // namespace

bool matches_glob(const std::string& text, const std::string& pattern) {
  // Only the latest star ever needs to match more, so the time is at most the product of the two lengths.
  std::size_t after_star = std::string::npos;
  std::size_t star_end = 0;
  std::size_t in_pattern = 0;
  for (std::size_t in_text = 0; in_text < text.size();) {
    const std::string_view rest = std::string_view(pattern).substr(in_pattern);
    if (rest.starts_with('*')) {
      after_star = ++in_pattern;
      star_end = in_text;
    } else if (const GlobStep step = step_through(rest, static_cast<unsigned char>(text[in_text]));
               step.matches) {
      in_pattern += step.length;
      ++in_text;
    } else if (after_star != std::string::npos) {
      in_pattern = after_star;
      in_text = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == std::string::npos;
}

}  // namespace wi
