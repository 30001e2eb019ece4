#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/parameters.h"
#include "base/text/search_query.h"

namespace wi::search {

/// Says what to look for. Where to look is up to `SessionFilter` and `DayFilter`.
struct SearchTerms {
  /// Reads the parameters `q`, `phrase`, `regex`, `syntax`, `file`, `failed` and `tools`. With `syntax`, `q`
  /// may hold "a phrase", /a pattern/, file:GLOB and failed:. Throws `bad-parameter`.
  explicit SearchTerms(const Parameters& parameters);

  /// True if `path` matches one of the globs.
  bool names_file(const std::string& path) const;

  SearchQuery query;
  std::vector<std::string> file_globs;
  bool wants_failures = false;
  bool scans_tools = false;
  /// True if the words were taken as plain, although they look like a phrase, a pattern or a filter.
  bool has_unused_syntax = false;

 private:
  void read_syntax(std::string_view typed);
  void add_pattern(const std::string& pattern);
  void add_glob(std::string_view typed);
};

}  // namespace wi::search
