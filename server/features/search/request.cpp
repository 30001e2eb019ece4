#include "features/search/request.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi::search {
namespace {

/// Matches one special term. A path such as /usr/bin/ is no pattern, since it has a slash inside.
const RE2& special_term() {
  static const RE2 term(
      R"re((?i)(?:^|\s)(?:["“]([^"“”]+)["”]|/((?:[^/\\]|\\.)+)/i?(?:\s|$)|file[:：](?:"([^"]+)"|(\S+))|(failed)[:：](?:(?:true|yes)\b)?))re");
  return term;
}

std::string comparable_path(std::string_view path) {
  std::string folded = fold_case(path);
  std::ranges::replace(folded, '\\', '/');
  return folded;
}

}  // namespace

SearchTerms::SearchTerms(const Parameters& parameters)
    : wants_failures(parameters.flag("failed", false)), scans_tools(parameters.flag("tools", false)) {
  const std::string typed = parameters.text("q").value_or("");
  const auto refusal = [&] {
    return bad_parameter("q", fmt::format("the text to search for, in at most {} bytes", limits::kQueryBytes),
                         typed);
  };
  if (typed.size() > limits::kQueryBytes) throw refusal();
  const bool is_phrase = parameters.flag("phrase", false);
  const bool is_pattern = parameters.flag("regex", false);
  if (is_phrase && is_pattern) throw bad_parameter("regex", R"(left out when "phrase" is given)", "true");
  for (const std::string& glob : parameters.notes("file")) add_glob(glob);

  if (is_pattern) {
    if (!typed.empty()) add_pattern(typed);
  } else if (is_phrase) {
    query.add_phrase(to_valid_utf8(typed));
  } else if (parameters.flag("syntax", false)) {
    read_syntax(typed);
  } else {
    query.add_words(typed);
    has_unused_syntax = RE2::PartialMatch(typed, special_term());
  }
  if (query.is_empty() && file_globs.empty() && !wants_failures) throw refusal();
}

void SearchTerms::read_syntax(std::string_view typed) {
  std::array<re2::StringPiece, 6> groups;
  const auto& [whole, phrase, pattern, quoted_file, file, failed] = groups;
  while (special_term().Match(typed, 0, typed.size(), RE2::UNANCHORED, groups.data(),
                              static_cast<int>(groups.size()))) {
    query.add_words(typed.substr(0, static_cast<std::size_t>(whole.data() - typed.data())));
    typed.remove_prefix(static_cast<std::size_t>(whole.end() - typed.data()));
    if (!phrase.empty()) query.add_phrase(std::string(phrase));
    if (!pattern.empty()) add_pattern(std::string(pattern));
    if (!quoted_file.empty() || !file.empty()) add_glob(std::string(file.empty() ? quoted_file : file));
    wants_failures |= !failed.empty();
  }
  query.add_words(typed);
}

void SearchTerms::add_pattern(const std::string& pattern) {
  try {
    query.add_pattern(pattern);
  } catch (const std::invalid_argument& error) {
    const bool needs_backtracking = RE2::PartialMatch(pattern, R"(\(\?<?[=!]|\\[1-9])");
    throw Error(
        ErrorKind::BadInput, "bad-pattern",
        fmt::format("The pattern cannot be used: {}.{}", excerpt(error.what(), 120),
                    needs_backtracking ? " Look-arounds and back-references are not supported." : ""));
  }
}

/// A relative glob may match the last names of any path, and a folder's glob matches all that is beneath it.
void SearchTerms::add_glob(std::string_view typed) {
  std::string glob = comparable_path(
      trim(typed).starts_with("~/") ? platform::absolute_path(trim(typed)).native() : trim(typed));
  while (glob.starts_with("./")) glob.erase(0, 2);
  while (glob.size() > 1 && glob.ends_with('/')) glob.pop_back();
  // A star crosses slashes already, and "**/" must also match no folder at all.
  for (std::size_t at = glob.find("**/"); at != std::string::npos; at = glob.find("**/"))
    glob.replace(at, 3, "*");
  const bool is_absolute = glob.starts_with('/') || glob.find(":/") == 1;
  file_globs.push_back(is_absolute ? glob : "*/" + glob);
}

bool SearchTerms::names_file(const std::string& path) const {
  const std::string folded = comparable_path(path);
  return std::ranges::any_of(file_globs, [&](const std::string& glob) {
    // A name such as [id].tsx is meant as it is written.
    const bool is_named = glob.starts_with("*/") ? folded.ends_with(glob.substr(1)) : folded == glob;
    return is_named || matches_glob(folded, glob) || matches_glob(folded, glob + "/*");
  });
}

}  // namespace wi::search
