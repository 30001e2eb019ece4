#include "features/share/home_folders.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <span>

namespace wi::share {

std::vector<std::string_view> home_names_in(std::string_view text) {
  // A path must start at the root, or after one letter as in /mnt/c/Users and -I/home, so that a project's
  // own src/home/ is left alone. A name with a space or beyond ASCII needs a slash to show where it ends.
  static const RE2 home(R"((?:(?:^|[^\w.@~*)\]}-]|\b[A-Za-z]|/var)/(?:Users|home)/|:\\+[Uu]sers\\+))"
                        R"((?:([\pL\pN_.-]+(?: \p{Lu}[\pL.-]*)*)[/\\]|(\w(?:[\w.-]*\w)?)))"
                        R"(|(?:^|[/\\\s])(?:[A-Za-z]-)?-(?:Users|home)-([A-Za-z0-9]+)-)");
  std::vector<std::string_view> names;
  std::array<re2::StringPiece, 4> groups;
  for (std::size_t at = 0;
       home.Match(text, at, text.size(), RE2::UNANCHORED, groups.data(), static_cast<int>(groups.size()));) {
    const re2::StringPiece name = std::ranges::max(std::span(groups).subspan(1), {}, &re2::StringPiece::size);
    if (name[0] != '.') names.emplace_back(name.data(), name.size());
    at = static_cast<std::size_t>(name.data() - text.data()) + name.size();
  }
  return names;
}

bool is_ordinary_name(std::string_view name) {
  static const RE2 ordinary(
      R"((?i)[[:ascii:]]{0,2}|\d+|root|users?|username|name|home|admin|administrator|owner|guest|default|public|shared)"
      R"(|dev|developer|test|tester|demo|example|you|app|web|www|data|code|main|work|workspace|project|build|tmp|temp)"
      R"(|runner|ubuntu|debian|linux|mac|apple|docker|node|git|vscode|sandbox|agent|claude|codex|deploy|max|will)");
  return RE2::FullMatch(name, ordinary);
}

}  // namespace wi::share
