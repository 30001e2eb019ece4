#include "breakpoints/patterns.h"

#include <algorithm>

#include "base/glob.h"
#include "base/text.h"

namespace wi::breakpoints {
namespace {

/// Itself, and all that its braces stand for.
std::vector<std::string> with_braces_expanded(const std::string& pattern) {
  constexpr std::size_t kMostExpansions = 1000;
  std::vector<std::string> all{pattern};
  for (std::size_t next = 0; next < all.size() && all.size() < kMostExpansions; ++next) {
    const std::string each = all[next];
    const std::size_t close = each.find('}');
    const std::size_t open = each.rfind('{', close);
    if (close == std::string::npos || open == std::string::npos) continue;
    for (std::size_t before = open; before < close;) {
      const std::size_t after = std::min(each.find(',', before + 1), close);
      const std::string_view choice = trim(std::string_view(each).substr(before + 1, after - before - 1));
      all.push_back(each.substr(0, open).append(choice).append(each, close + 1));
      before = after;
    }
  }
  return all;
}

std::string with_each_replaced(std::string_view text, std::string_view piece, std::string_view substitute) {
  std::string result;
  for (std::size_t at = text.find(piece); at != std::string_view::npos; at = text.find(piece)) {
    result.append(text.substr(0, at)).append(substitute);
    text.remove_prefix(at + piece.size());
  }
  return result.append(text);
}

/// For a folder such as `app/[id]`.
bool fits_either_way(const std::string& text, const std::string& glob) {
  return fits_glob(text, glob) ||
         (glob.find('[') != std::string::npos && fits_glob(text, with_each_replaced(glob, "[", "[[]")));
}

bool fits_or_is_within(const std::string& path, const std::string& glob) {
  return fits_either_way(path, glob) || fits_either_way(path, glob + "/*");
}

}  // namespace

bool fits_name(const std::string& name, const std::string& pattern) {
  const std::string small_name = ascii_lowercase(name);
  const auto fits = [&](std::string_view glob) {
    return fits_either_way(small_name, std::string(trim(glob)));
  };
  return std::ranges::any_of(with_braces_expanded(ascii_lowercase(pattern)), [&](const std::string& list) {
    const bool is_list = list.find('{') == std::string::npos;
    return fits(list) ||
           (is_list && std::ranges::any_of(split(with_each_replaced(list, "|", ","), ','), fits));
  });
}

std::string folded_for_search(std::string_view text) {
  return with_each_replaced(fold_case(text), "\u00a0", " ");
}

PathPattern::PathPattern(const std::string& pattern) {
  for (std::string& glob : with_braces_expanded(pattern)) {
    if (glob.starts_with("./")) glob.erase(0, 2);
    if (glob.ends_with('/')) glob.pop_back();
    if (glob.find("**/") != std::string::npos) globs_.push_back(with_each_replaced(glob, "**/", ""));
    globs_.push_back(std::move(glob));
  }
}

bool PathPattern::fits(const std::string& path) const {
  return fits_from_start(path) || std::ranges::any_of(globs_, [&](const std::string& glob) {
           return glob.find('/') == std::string::npos && fits_or_is_within(path, "*/" + glob);
         });
}

bool PathPattern::fits_from_start(const std::string& path) const {
  return std::ranges::any_of(globs_, [&](const std::string& glob) { return fits_or_is_within(path, glob); });
}

}  // namespace wi::breakpoints
